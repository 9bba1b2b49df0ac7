import { maskWords } from '../own-secrets'
import type { Template } from '../template'
import { type ProbeResult, type ProbedTool, fullMessageOf } from './result'

/** Quoted where it could be misread, and with every invisible character written out. */
const shownWord = (word: string): string =>
  /^[\w@%+=:,./\\*-]+$/.test(word)
    ? word
    : JSON.stringify(word).replace(/[^\S ]|\p{C}/gu, (hidden) => `\\u{${hidden.codePointAt(0)?.toString(16)}}`)

/** The exact command, or the URL, that a probe would use. Only the values of secrets are starred out. */
export const targetOf = ({ transport, command = '', args = [], url = '' }: Template): string =>
  transport === 'stdio'
    ? maskWords([command, ...args])
        .map(shownWord)
        .join(' ')
    : maskWords([new URL(url).href]).join('')

const indented = (text: string, indent: string): string[] =>
  text === '' ? [] : text.split(/\r\n?|\n/).map((line) => (indent + line).trimEnd())

/** A result as plain text. `paint` gets each tool's name, and `clean` every other line. */
export function resultLines(
  result: ProbeResult,
  clean: (line: string) => string,
  paint: (name: string) => string = (name) => name,
): string[] {
  const { warnings, errorOutput, tools } = result
  const toolLines = ({ name, description, parameters }: ProbedTool): string[] => [
    '',
    paint(clean(name)),
    ...[
      ...indented(description, '  '),
      ...parameters.flatMap((parameter) => [
        `  - ${parameter.name} (${parameter.type}${parameter.required ? ', required' : ''})`,
        ...indented(parameter.description, '      '),
      ]),
    ].map(clean),
  ]
  const output = errorOutput ? ['', 'Its last lines on standard error:', ...indented(errorOutput, '  ')] : []
  return [
    ...[fullMessageOf(result), ...warnings.map((warning) => `Warning: ${warning}`), ...output].map(clean),
    ...tools.flatMap(toolLines),
  ]
}
