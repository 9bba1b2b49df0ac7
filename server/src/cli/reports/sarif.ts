import { isAbsolute } from 'node:path'
import { pathToFileURL } from 'node:url'
import type { Log, Message, PhysicalLocation, Result } from 'sarif'
import { version } from '../../../../package.json'
import type { Diagnostic, Place, Severity } from '../../core/diagnostic'
import { ALL_RULES } from '../../workspace/all-rules'
import { rulePage } from '../../workspace/rule-page'
import { repositoryPath } from './repository-path'

const LEVELS: Record<Severity, Result.level> = { error: 'error', warning: 'warning', info: 'note' }

export function sarifLog(diagnostics: readonly Diagnostic[]): Log {
  const used = ALL_RULES.filter(({ code }) => diagnostics.some((diagnostic) => diagnostic.code === code))
  const rules = used.map((rule) => ({
    id: rule.code,
    shortDescription: { text: rule.summary },
    fullDescription: { text: rule.why },
    help: { text: rule.why, markdown: rulePage(rule) },
    defaultConfiguration: { level: LEVELS[rule.severity] },
  }))
  return {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: 'Skillwright', version, rules } },
        columnKind: 'utf16CodeUnits',
        results: diagnostics.map(resultOf),
      },
    ],
  }
}

function resultOf(diagnostic: Diagnostic): Result {
  const { code, severity, message, related } = diagnostic
  return {
    ruleId: code,
    level: LEVELS[severity],
    message: plainMessage(message),
    locations: [{ physicalLocation: locationOf(diagnostic) }],
    relatedLocations: related?.map((place, id) => ({
      id,
      physicalLocation: locationOf(place),
      message: plainMessage(place.message),
    })),
  }
}

// Square brackets would start a link there.
const plainMessage = (text: string): Message => ({ text: text.replace(/[[\]]/g, '\\$&') })

function locationOf({ file, range }: Place): PhysicalLocation {
  const path = repositoryPath(file)
  // A file on another drive has no relative path.
  const uri = isAbsolute(path) ? pathToFileURL(path).href : path.split('/').map(encodeURIComponent).join('/')
  // Code scanning shows a result only where it has a line.
  const region = range
    ? {
        startLine: range.start.line,
        startColumn: range.start.column,
        endLine: range.end.line,
        endColumn: range.end.column,
      }
    : { startLine: 1 }
  return { artifactLocation: { uri }, region }
}
