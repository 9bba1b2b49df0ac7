import type { ProbeResult, ProbedTool } from '../../connector/probe/result'
import { colors, printable } from '../output'

/** What happened and what to do, as one paragraph. */
export const fullMessageOf = ({ message, advice }: ProbeResult): string => (advice ? `${message} ${advice}` : message)

const indented = (text: string, indent: string): string[] =>
  text === '' ? [] : text.split(/\r\n?|\n/).map((line) => (indent + line).trimEnd())

function toolLines({ name, description, parameters }: ProbedTool): string[] {
  const details = parameters.flatMap((parameter) => [
    `  - ${parameter.name} (${parameter.type}${parameter.required ? ', required' : ''})`,
    ...indented(parameter.description, '      '),
  ])
  return [
    '',
    colors.bold(printable(name)),
    ...[...indented(description, '  '), ...details].map((line) => printable(line)),
  ]
}

export function probeLines(result: ProbeResult): string[] {
  const { warnings, errorOutput, tools } = result
  const output = errorOutput ? ['', 'The last lines of its log (standard error):', ...indented(errorOutput, '  ')] : []
  const head = [fullMessageOf(result), ...warnings.map((warning) => `Warning: ${warning}`), ...output]
  return [...head.map((line) => printable(line)), ...tools.flatMap(toolLines)]
}
