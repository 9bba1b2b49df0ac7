import schema from '../../../schemas/connector.schema.json'
import validate from '../../../schemas/connector.schema.json?validator'
import type { BuiltIns } from '../core/built-ins'
import type { Verdict } from '../core/package'
import { SourceText } from '../core/source-text'
import type { TreeFile } from '../files/tree-file'
import { type JsonFile, type JsonFormat, readJsonFile, valueAt } from '../json/json-file'
import { JsonDocument } from '../syntax/json'
import { isMap } from '../syntax/yaml-block'
import { addressesIn } from './addresses'
import { REFUSED, advise } from './advice'
import { credentialsIn } from './credentials'
import { findOwnSecrets } from './own-secrets'
import { MAX_TEMPLATE_BYTES } from './template'

export const CONNECTOR_FORMAT: JsonFormat = {
  schema,
  validate,
  consequence: REFUSED,
  toleratesByteOrderMark: false,
  prepare: (value) => trimmed(value, 3),
  advise,
}

/** A template's file, read as the app reads it. */
export interface Connector extends JsonFile {
  size: number
}

export function readConnector(path: string, file: TreeFile): Connector {
  const document = new JsonDocument(new SourceText(path, file.decode(), findOwnSecrets))
  return { ...readJsonFile(CONNECTOR_FORMAT, document, file), size: file.size }
}

export function verdictOf({ value, isValid, size }: Connector, builtIns: BuiltIns): Verdict {
  const name = textAt(value, 'name')
  const isAccepted =
    isValid &&
    size <= MAX_TEMPLATE_BYTES &&
    !builtIns.connectors.has(name ?? '') &&
    addressesIn(value).every(({ fault }) => !fault) &&
    credentialsIn(value).length === 0
  return { name, description: textAt(value, 'description'), installsAs: isAccepted ? name : null }
}

export function textAt(value: unknown, key: string): string | null {
  const text = valueAt(value, [key])
  return typeof text === 'string' && text !== '' ? text : null
}

/** The app takes these just as they are written. */
const UNTRIMMED = ['kind', 'transport', 'args']

/** No field lies deeper than `depth`. */
function trimmed(value: unknown, depth: number): unknown {
  if (typeof value === 'string') return value.trim()
  if (depth === 0) return value
  if (Array.isArray(value)) return value.map((item) => trimmed(item, depth - 1))
  if (!isMap(value)) return value
  return Object.fromEntries(
    Object.entries(value).map(([key, member]) => [key, UNTRIMMED.includes(key) ? member : trimmed(member, depth - 1)]),
  )
}
