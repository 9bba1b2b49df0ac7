import { listOf, quote } from '../core/phrases'
import { completeVersion } from '../core/version'
import { changeValueFix, removeKeyFix } from '../json/fixes'
import type { Advice, JsonFormat, Schema, SchemaFault } from '../json/json-file'
import { lettersOf } from '../json/meant-key'
import { reservedPrefixOf, suggestName } from '../open-science/skill-name'
import { MANIFEST_NAME, MANIFEST_SHAPE, PROFILE_NAME, PROFILE_SHAPE } from '../open-science/specialist-files'
import { type JsonDocument, spanOf } from '../syntax/json'

export const REFUSED = 'Open-Science will refuse this Specialist'

const RESERVED_ID = 'reviewer'
const SET_IN_THE_APP = ['icon_key', 'color_key', 'capability_mode', 'full_access', 'selected_capabilities', 'enabled']

export const MANIFEST_FORMAT: JsonFormat = {
  ...MANIFEST_SHAPE,
  consequence: REFUSED,
  advise(fault, document) {
    if (fault.kind === 'unknown-key') return misplacedKey(fault, document, PROFILE_SHAPE.schema, PROFILE_NAME)
    if (fault.kind !== 'invalid-value') return undefined
    if (fault.path[0] === 'id') return invalidId(fault, document)
    return fault.schema?.type === 'string' ? invalidVersion(fault, document) : undefined
  },
}

export const PROFILE_FORMAT: JsonFormat = {
  ...PROFILE_SHAPE,
  consequence: REFUSED,
  advise(fault, document) {
    if (fault.kind === 'unknown-key') return misplacedKey(fault, document, MANIFEST_SHAPE.schema, MANIFEST_NAME)
    return fault.kind === 'invalid-value' && fault.path[0] === 'name' ? invalidName(fault, document) : undefined
  },
}

/** An id that the app takes, close to `text`. */
export function suggestId(text: string): string | undefined {
  const id = suggestName(text)
  return id === RESERVED_ID ? undefined : id
}

function misplacedKey({ path }: SchemaFault, document: JsonDocument, other: Schema, file: string): Advice | undefined {
  const written = String(path[0])
  const isAmong = (keys: string[]): boolean => keys.some((key) => lettersOf(key) === lettersOf(written))
  const fixes = [removeKeyFix(document, path)]
  if (isAmong(Object.keys(other.properties ?? {}))) {
    return { message: `${quote(written)} belongs in ${file}. With it here, ${REFUSED}.`, fixes }
  }
  if (!isAmong(SET_IN_THE_APP)) return undefined
  return { message: `${quote(written)} is for each user to set in the app. With it here, ${REFUSED}.`, fixes }
}

function invalidId({ path, value }: SchemaFault, document: JsonDocument): Advice | undefined {
  if (typeof value !== 'string' || value.trim() === '') return undefined
  const prefix = reservedPrefixOf(value)
  const problem = prefix
    ? `The prefix "${prefix}" is reserved for the app`
    : value === RESERVED_ID
      ? `The id "${RESERVED_ID}" is reserved for the built-in Reviewer`
      : 'An id takes only lowercase letters, digits and hyphens'
  const id = suggestId(value)
  return {
    message: `${problem}, so ${REFUSED}. ${id ? `Use an id such as "${id}".` : 'Choose another id.'}`,
    fixes: id ? [changeValueFix(document, path, id, 'unsafe')] : [],
  }
}

function invalidVersion({ path, value }: SchemaFault, document: JsonDocument): Advice {
  const node = document.node(path)
  // As a number, 1.10 would read as 1.1.
  const written = typeof value === 'string' ? value : node ? document.source.slice(spanOf(node)) : ''
  const version = completeVersion(written)
  return {
    message: `"${path[0]}" is not a semantic version, so ${REFUSED}. Write three numbers in quotes, as in "${version ?? '1.0.0'}".`,
    fixes: version ? [changeValueFix(document, path, version, 'safe')] : [],
  }
}

const NOT_IN_A_NAME = /[^\p{L}0-9 _-]/gu

function invalidName({ path, value, error }: SchemaFault, document: JsonDocument): Advice | undefined {
  if (typeof value !== 'string') return undefined
  if (error.keyword === 'not') {
    return { message: `This name is reserved for the built-in Reviewer, so ${REFUSED}. Choose another.` }
  }
  if (error.keyword !== 'pattern') return undefined
  const composed = value.normalize('NFC')
  const strays = [...new Set(composed.match(NOT_IN_A_NAME))]
  if (strays.length === 0) {
    return {
      message: `An accent here is stored apart from its letter, as a combining mark, so ${REFUSED}. Type the accented letter again, or use the fix to join the two.`,
      fixes: [{ ...changeValueFix(document, path, composed, 'safe'), title: 'Join each accent to its letter' }],
    }
  }
  const plain = composed.replace(/\p{M}/gu, '').replace(NOT_IN_A_NAME, ' ').replace(/ +/g, ' ').trim()
  return {
    message: `This name holds ${listOf(strays.slice(0, 5).map(nameCharacter))}, so ${REFUSED}. A name takes letters, digits, spaces, "_" and "-", while "display_name" takes any character.`,
    fixes: plain.length > 1 ? [changeValueFix(document, path, plain, 'unsafe')] : [],
  }
}

function nameCharacter(character: string): string {
  if (!/[\p{M}\p{Z}\p{C}]/u.test(character)) return `"${character}"`
  const code = `U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}`
  return `the ${/\p{M}/u.test(character) ? 'combining mark' : 'invisible character'} ${code}`
}

export const newManifest = (id: string): string =>
  `${JSON.stringify(
    {
      schema_version: MANIFEST_SHAPE.schema.properties.schema_version.const,
      id,
      version: MANIFEST_SHAPE.schema.properties.version.default,
      exported_with_app_version: MANIFEST_SHAPE.schema.properties.exported_with_app_version.default,
    },
    null,
    2,
  )}\n`
