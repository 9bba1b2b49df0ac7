import type { Edit } from '../core/diagnostic'
import type { SourceText } from '../core/source-text'
import type { Command } from '../script/command'
import { codeBlocksOf } from '../script/markdown-code'
import { shellWord } from '../script/shell'
import { requiredWords } from '../script/usage'
import type { MarkdownFile } from './authored-file'
import { blockOf } from './frontmatter'
import { scriptAt } from './script-cursor'

const MAX_OFFERED = 12
const LINE_WIDTH = 100

/** For the script under the cursor, a command with the arguments that it requires: one for each subcommand. */
export function commandsToWrite(file: MarkdownFile, offset: number): { title: string; edit: Edit }[] {
  const { source } = file
  const found = scriptAt(file, offset)
  if (!found || offset <= (blockOf(source.text)?.end ?? -1)) return []
  const { script, command, span, call } = found
  const isCommand = call !== undefined && !call.run.isFragment
  const isInBlock = codeBlocksOf(source.text).some(({ start, end }) => start <= offset && offset < end)
  if (isCommand ? call.run.words.length > 0 : isInBlock) return []

  return waysToCall(command)
    .slice(0, MAX_OFFERED)
    .flatMap(({ names, words }) => {
      const what = [script, ...names].join(' ')
      if (!isCommand)
        return {
          title: `Write a command for ${what}`,
          edit: blockAfter(source, offset, [`python ${shellWord(script)}`, ...words]),
        }
      return words.length > 0
        ? { title: `Add the required arguments of ${what}`, edit: source.insert(span.end, ` ${words.join(' ')}`) }
        : []
    })
}

function waysToCall(command: Command, above: Command[] = []): { names: string[]; words: string[] }[] {
  const words = requiredWords(command)
  const subcommands = command.subcommands.filter((subcommand) => !above.includes(subcommand))
  if (subcommands.length === 0) return [{ names: [], words }]
  return subcommands.flatMap((subcommand) => {
    const [name = ''] = subcommand.names
    return waysToCall(subcommand, [...above, command]).map((way) => ({
      names: [name, ...way.names],
      words: [...words, shellWord(name), ...way.words],
    }))
  })
}

/** Puts a fenced block below the paragraph, the table or the list item that holds the cursor. */
function blockAfter(source: SourceText, offset: number, words: string[]): Edit {
  const { text, eol } = source
  const line = source.lineAt(offset)
  const indent = /^[ \t>]*(?:(?:[-+*]|\d+[.)])[ \t]+)?/.exec(source.slice(line))?.[0].replace(/[^\s>]/g, ' ') ?? ''
  const next = /^#/.test(source.slice(line))
    ? 0
    : text.slice(line.end).search(/\r?\n[ \t>]*(?:\r?\n|$|#|```|~~~|[-+*] |\d+[.)] )|$/)
  const end = line.end + next
  const separator = words.join(' ').length > LINE_WIDTH ? ` \\${eol}${indent}  ` : ' '
  const lines = ['```bash', words.join(separator), '```'].map((written) => indent + written)
  return source.insert(end, ['', indent.trimEnd(), ...lines].join(eol))
}
