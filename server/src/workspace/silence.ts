import type { Diagnostic, Edit } from '../core/diagnostic'
import { SILENCE_DIRECTIVE, SourceText } from '../core/source-text'
import { isMarkdown } from '../skill/mentions'
import { findFences } from '../syntax/fence'
import { markdownContexts } from '../syntax/markdown'

/** Adds the comment that silences a warning on its line, where a comment can stand without changing the meaning. */
export function silenceWithComment({ file, range, code, severity }: Diagnostic, text: string): Edit | undefined {
  if (!range || severity === 'error' || !isMarkdown(file)) return undefined
  const source = SourceText.of(file, text)
  const line = source.lineAt(range.start.offset)
  const above = line.start > 0 ? source.lineAt(line.start - 1) : line
  const directive = above === line ? -1 : source.slice(above).indexOf(SILENCE_DIRECTIVE)
  if (directive >= 0) return source.insert(above.start + directive + SILENCE_DIRECTIVE.length, ` ${code}`)

  const written = source.slice(line)
  const comment = (open: string, close = ''): Edit =>
    source.insert(
      line.start,
      `${/^[ \t]*/.exec(written)?.[0] ?? ''}${open} ${SILENCE_DIRECTIVE} ${code}${close}${source.eol}`,
    )
  const { block, bodyStart } = findFences(text)
  if (block && line.start < bodyStart)
    return line.start >= block.start && /^[\w"']/.test(written) ? comment('#') : undefined

  const context = markdownContexts(text, block ? bodyStart : 0)(range.start.offset)
  if (context.kind !== 'code-block') return written.trimStart().startsWith('|') ? undefined : comment('<!--', ' -->')
  const takesHash =
    /^((ba|z)?sh|shell|console|python|r|ya?ml)$/.test(context.language) && !source.slice(above).endsWith('\\')
  return takesHash ? comment('#') : undefined
}
