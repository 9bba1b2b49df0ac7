import { groupBy } from '../core/group-by'
import { memoize } from '../core/lazy'
import type { FileTree } from '../files/file-tree'
import { baseName } from '../files/paths'
import type { TreeFile } from '../files/tree-file'
import type { Code } from '../script/markdown-code'
import { type ShellCommand, commandsOfCode, commandsOfScript } from '../script/shell'
import { readCommand, variableNeed } from './commands'
import { type Found, nothingFound } from './findings'
import { hostsIn } from './hosts'

const SETS =
  /\b([A-Za-z_]\w*)(?:\[[^\]\n]{0,100}\])?\+?=|\b(?:for|select|local|declare(?: -\w+)*) +([A-Za-z_]\w*)|\bread +((?:[-\w]+ +){0,9}\w+)/g
const DEFINES = /^[ \t]*(?:function[ \t]+([\w-]+)|([\w-]+)[ \t]*\(\))/gm

/** The variables and functions that shell code makes for itself. In a document, one block may use another's. */
export function namesMadeIn(text: string): Set<string> {
  const matches = [...text.matchAll(SETS), ...text.matchAll(DEFINES)]
  // NAME="${NAME:-default}" reads the variable from outside.
  const isRead = ({ index, 0: set, 1: name }: RegExpExecArray): boolean =>
    name !== undefined && text.slice(index + set.length, index + set.length + name.length + 5).includes(`\${${name}:`)
  return new Set(matches.flatMap((match) => (isRead(match) ? [] : (match[1] ?? match[2] ?? match[3] ?? '').split(' '))))
}

const filesByName = memoize(({ files }: FileTree) => groupBy([...files], ([path]) => baseName(path)))

/** A file that cannot be read is named as a gap when its turn comes. */
const namesInFile = memoize((file: TreeFile): string[] => {
  try {
    return [...namesMadeIn(file.decode().text)]
  } catch {
    return []
  }
})

export const namesMadeBy = (tree: FileTree, fileName: string): string[] =>
  (filesByName(tree).get(fileName) ?? []).flatMap(([, file]) => namesInFile(file))

/** The folder of a sourced file is mostly worked out as the script runs, so the file is known by its name. */
export function readShellScript(text: string, namesIn: (fileName: string) => string[]): Found {
  const commands = commandsOfScript(text)
  const sourced = commands.flatMap(({ words: [first, file] }) =>
    file && /^(?:source|\.)$/.test(first?.value ?? '') ? baseName(file.value) : [],
  )
  return readCommands(commands, new Set([...namesMadeIn(text), ...[...new Set(sourced)].flatMap(namesIn)]))
}

/** Offsets are into the code. In a session with prompts, the other lines are output. */
export function readShellBlock(code: Code, own: ReadonlySet<string>): Found {
  const isSession = /^[ \t]*\$ /m.test(code.text)
  const text = isSession
    ? code.text.replace(/(?<!\\\r?\n)^(?![ \t]*\$ ).+/gm, (output) => ' '.repeat(output.length))
    : code.text
  return readCommands(commandsOfCode({ ...code, text, start: 0 }), own, true)
}

function readCommands(commands: readonly ShellCommand[], own: ReadonlySet<string>, isExample = false): Found {
  const found = nothingFound()
  const isPiped = new Set(commands.map(({ pipesTo }) => pipesTo))
  for (const command of commands) {
    const { words, assignments, start, end, pipesTo } = command
    const values = words.map(({ value }) => value)
    // A lone word or an assignment with spaces is more likely a list or another language in a block labelled as shell.
    const isDoubtful = isExample && (values[1] === undefined || /^[=<>]=?$/.test(values[1]))
    if (!own.has(values[0] ?? '') && !(isDoubtful && !pipesTo && !isPiped.has(command)))
      readCommand(values, start, end, found)
    // What is only printed reaches no host.
    const isPrinted = values[0] === 'echo' || values[0] === 'printf'
    for (const word of [...assignments, ...words]) {
      for (const host of isPrinted ? [] : hostsIn(word.value)) found.needs.push({ ...host, at: word.start })
      if (word.isLiteral) continue
      const unquoted = word.text.startsWith("'") ? '' : word.text
      for (const [, name = ''] of unquoted.matchAll(/(?<!\\)\$\{?([A-Z][A-Z0-9_]{2,})\b/g))
        if (!own.has(name)) found.needs.push(...variableNeed(name, word.start))
    }
  }
  return found
}
