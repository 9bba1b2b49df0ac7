import type { Place } from '../../core/diagnostic'
import type { Example } from '../../core/example'
import type { CheckContext } from '../../core/package'
import type { Rule } from '../../core/rule'
import type { JsonDocument, JsonPath } from '../../syntax/json'
import type { Connector } from '../connector'
import { CONNECTOR_KIND } from '../template'

export type ConnectorRule = Rule<Connector & { context: CheckContext }>

export const atValue = (document: JsonDocument, path: JsonPath): Place => document.source.at(document.valueSpan(path))

export const LOCAL = { transport: 'stdio', command: 'lab-notes-server' }
export const REMOTE = { transport: 'streamable_http', url: 'https://notes.example/mcp' }

export function sample(fields: object): string {
  const identity = { schema_version: 1, kind: CONNECTOR_KIND, name: 'lab-notes', display_name: 'Lab notes' }
  return `${JSON.stringify({ ...identity, ...fields }, null, 2)}\n`
}

export const exampleOf = (bad: object, good: object): Example => ({
  bad: { 'lab-notes.json': sample(bad) },
  good: { 'lab-notes.json': sample(good) },
})
