import type { ErrorObject } from 'ajv'
import type { Fix } from '../core/diagnostic'
import type { Finding } from '../core/rule'
import { MAX_TEXT_BYTES, type TreeFile } from '../files/tree-file'
import type { JsonDocument, JsonPath } from '../syntax/json'

/** The part of JSON Schema that our schemas use. */
export interface Schema {
  type?: string | string[]
  description?: string
  properties?: Record<string, Schema>
  additionalProperties?: boolean | Schema
  items?: Schema
  pattern?: string
  required?: string[]
  enum?: unknown[]
  const?: unknown
  default?: unknown
  examples?: unknown[]
}

/** One way in which a file breaks its schema. `path` leads to the key or value at fault, even a missing one. */
export interface SchemaFault {
  kind: 'unknown-key' | 'missing-key' | 'repeated-item' | 'invalid-value'
  path: JsonPath
  value: unknown
  /** The schema of the value, or of the parent for an unknown key. */
  schema: Schema | undefined
  error: ErrorObject
}

/** A format's own words for a fault, where the general ones would not help enough. */
export interface Advice {
  message: string
  fixes?: Fix[]
}

/** How a format's reader takes a file. */
export interface JsonShape {
  schema: Schema
  validate: { (value: unknown): boolean; errors?: ErrorObject[] | null }
  toleratesByteOrderMark: boolean
  /** The value as its reader sees it before judging it, for one that trims strings. */
  prepare?(value: unknown): unknown
}

export interface JsonFormat extends JsonShape {
  /** What any fault leads to, as a clause: "Open-Science will refuse this Specialist". */
  consequence: string
  /** `'covered'` where a rule of the format reports this fault, so that it does not show twice. */
  advise?(fault: SchemaFault, document: JsonDocument): Advice | 'covered' | undefined
}

/** A JSON file read against its format. */
export interface JsonReading {
  /** After `prepare`. Undefined where the file cannot be read as strict JSON in UTF-8. */
  value: unknown
  faults: SchemaFault[]
  /** Whether its reader takes it, as far as encoding, syntax and schema go. */
  isValid: boolean
  /** Whether only the start of the file was read. */
  isTooLarge: boolean
}

export interface JsonFile extends JsonReading {
  format: JsonFormat
  document: JsonDocument
}

export const readJsonFile = (format: JsonFormat, document: JsonDocument, file?: TreeFile): JsonFile => ({
  format,
  document,
  ...readJson(format, document, file),
})

export function readJson(format: JsonShape, document: JsonDocument, file?: TreeFile): JsonReading {
  const { encoding, byteOrderMark } = document.source
  const isTooLarge = (file?.size ?? 0) > MAX_TEXT_BYTES
  const isReadable = document.value !== undefined && encoding !== 'utf-16' && !isTooLarge
  const value = isReadable ? (format.prepare?.(document.value) ?? document.value) : undefined
  const errors = !isReadable || format.validate(value) ? [] : (format.validate.errors ?? [])
  const isWellEncoded = encoding === 'utf-8' && (format.toleratesByteOrderMark || !byteOrderMark)
  return {
    value,
    faults: faultsOf(errors, format.schema, value),
    isValid: isReadable && isWellEncoded && errors.length === 0,
    isTooLarge,
  }
}

export function schemaAt(root: Schema, path: JsonPath): Schema | undefined {
  let schema: Schema | undefined = root
  for (const step of path) {
    const others: boolean | Schema | undefined = schema?.additionalProperties
    const properties: Record<string, Schema> = schema?.properties ?? {}
    if (typeof step === 'number') schema = schema?.items
    else schema = Object.hasOwn(properties, step) ? properties[step] : typeof others === 'object' ? others : undefined
  }
  return schema
}

export const valueAt = (root: unknown, path: JsonPath): unknown =>
  path.reduce((value, step) => (value as Record<string | number, unknown> | null | undefined)?.[step], root)

/** `oauth.scopes[1]`. */
export const pathLabel = (path: JsonPath): string =>
  path.map((step, index) => (typeof step === 'number' ? `[${step}]` : index === 0 ? step : `.${step}`)).join('')

const KINDS: Record<string, SchemaFault['kind']> = {
  additionalProperties: 'unknown-key',
  required: 'missing-key',
  uniqueItems: 'repeated-item',
}

/** The first fault at each path: a value of the wrong type is not also too short. */
function faultsOf(errors: ErrorObject[], root: Schema, rootValue: unknown): SchemaFault[] {
  const faults = new Map<string, SchemaFault>()
  for (const error of errors) {
    if (error.keyword === 'if') continue
    const path: JsonPath = []
    for (const step of error.instancePath.split('/').slice(1)) {
      path.push(
        Array.isArray(valueAt(rootValue, path)) ? Number(step) : step.replaceAll('~1', '/').replaceAll('~0', '~'),
      )
    }
    const kind = KINDS[error.keyword] ?? 'invalid-value'
    const key = (error.params.additionalProperty ?? error.params.missingProperty) as string | undefined
    const steps = kind === 'repeated-item' ? repeatsIn(valueAt(rootValue, path) as unknown[]) : [key]
    for (const step of steps) {
      const own = step === undefined ? path : [...path, step]
      const id = JSON.stringify([kind, own])
      const schema = schemaAt(root, kind === 'unknown-key' ? path : own)
      if (!faults.has(id)) faults.set(id, { kind, path: own, value: valueAt(rootValue, own), schema, error })
    }
  }
  return [...faults.values()]
}

/** The index of each item that an earlier one equals. Ajv stops at the first pair. */
function repeatsIn(items: unknown[]): number[] {
  const seen = new Set<unknown>()
  return [...items.keys()].filter((index) => seen.size === seen.add(items[index]).size)
}

/** The findings for one kind of fault: in the format's words where it has them, or else in `general` ones. */
export function* findingsFor(
  { format, document, faults }: JsonFile,
  kind: SchemaFault['kind'],
  general: (fault: SchemaFault) => Advice | undefined,
): Generator<Finding> {
  for (const fault of faults) {
    // A file with no tree is nested too deeply to point into, and is reported for that alone.
    if (fault.kind !== kind || !document.root) continue
    const advice = format.advise?.(fault, document) ?? general(fault)
    if (advice === undefined || advice === 'covered') continue
    const span = kind === 'unknown-key' ? document.keySpan(fault.path) : document.valueSpan(fault.path)
    yield { ...advice, at: document.source.at(span), subject: pathLabel(fault.path) }
  }
}
