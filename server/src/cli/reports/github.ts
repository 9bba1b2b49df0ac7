import type { Diagnostic, Severity } from '../../core/diagnostic'
import { printable } from '../output'
import { repositoryPath } from './repository-path'

const COMMANDS: Record<Severity, string> = { error: 'error', warning: 'warning', info: 'notice' }

const escapeData = (text: string): string => printable(text).replaceAll('%', '%25')
const escapeProperty = (text: string): string => escapeData(text).replaceAll(':', '%3A').replaceAll(',', '%2C')

/** A workflow command, which GitHub Actions turns into a note on the line. */
export function annotation({ file, range, severity, code, message }: Diagnostic): string {
  // GitHub takes columns only for a range on one line.
  const columns = range &&
    range.start.line === range.end.line && { col: range.start.column, endColumn: range.end.column }
  const properties = {
    file: repositoryPath(file),
    ...(range && { line: range.start.line, endLine: range.end.line }),
    ...columns,
    title: code,
  }
  const written = Object.entries(properties).map(([key, value]) => `${key}=${escapeProperty(String(value))}`)
  return `::${COMMANDS[severity]} ${written.join(',')}::${escapeData(message)}`
}
