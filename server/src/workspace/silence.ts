import type { Diagnostic, Edit, Span } from '../core/diagnostic'
import { SILENCE_DIRECTIVE, SourceText } from '../core/source-text'
import { hashCommentIndent, takesHashComment } from '../script/hash-comment'
import { isMarkdown } from '../skill/mentions'
import { findFences } from '../syntax/fence'
import { MarkdownLine } from '../syntax/markdown-comment'

/** Adds the comment that silences a warning on its line, where a comment can stand without changing the meaning. */
export function silenceWithComment({ file, range, code, severity }: Diagnostic, text: string): Edit | undefined {
  if (!range || severity === 'error' || !isMarkdown(file)) return undefined
  const source = SourceText.of(file, text)
  const { block, bodyStart } = findFences(text)
  const start = block ? bodyStart : 0
  const markdownAt = (at: Span): MarkdownLine | undefined => MarkdownLine.at(text.slice(start), at.start - start)
  const marked = source.lineAt(range.start.offset)
  const first = source.firstLineOfCommand(marked)
  const line = first !== marked && first.start >= start && markdownAt(marked)?.inFence() ? first : marked
  const above = line.start > 0 ? source.lineAt(line.start - 1) : line
  const directive = above === line ? -1 : source.slice(above).indexOf(SILENCE_DIRECTIVE)
  if (directive >= 0) {
    const isComment = source.at(line).silences !== undefined
    return isComment ? source.insert(above.start + directive + SILENCE_DIRECTIVE.length, ` ${code}`) : undefined
  }

  const [hashComment, htmlComment] = [`# ${SILENCE_DIRECTIVE} ${code}`, `<!-- ${SILENCE_DIRECTIVE} ${code} -->`]
  const addLine = (written: string): Edit => source.insert(line.start, written + source.eol)
  if (block && line.start < bodyStart)
    return line.start >= block.start && /^[\w"']/.test(source.slice(line)) ? addLine(hashComment) : undefined

  const markdown = markdownAt(line)
  const fenced = markdown?.inFence()
  if (fenced)
    return takesHashComment(fenced) ? addLine(fenced.margin + hashCommentIndent(fenced) + hashComment) : undefined
  const place = markdown?.placeForComment()
  if (!place) return undefined
  return 'indent' in place
    ? addLine(place.indent + htmlComment)
    : source.insert(above.start + place.column, ` ${htmlComment}`)
}
