import { readFileSync } from 'node:fs'
import { compareText } from '../core/diagnostic'
import { Refusal, causeOf, codeOf } from '../core/errors'
import type { DecodedText } from '../core/source-text'
import { joinPath } from '../files/paths'
import { MemoryFile, type TreeFile, decodeText } from '../files/tree-file'
import { isMap } from '../syntax/yaml-block'
import { LOCK_FILE } from './locations'

const FORMAT_VERSION = 1

export interface SkillRecord {
  /** Relative to the library. */
  path: string
  version: string | null
  digest: string
}

export interface SpecialistRecord extends SkillRecord {
  /** The Skills that it owns, each with the digest that it had in the Specialist's archive. */
  skills: Record<string, string>
}

/** What was imported, as it was then. */
export interface Lock {
  skills: Map<string, SkillRecord>
  specialists: Map<string, SpecialistRecord>
}

const isSkillRecord = (value: unknown): value is SkillRecord & Record<string, unknown> =>
  isMap(value) &&
  typeof value.path === 'string' &&
  typeof value.digest === 'string' &&
  (value.version === null || typeof value.version === 'string')

export const isSpecialistRecord = (value: unknown): value is SpecialistRecord =>
  isSkillRecord(value) && isMap(value.skills) && Object.values(value.skills).every((item) => typeof item === 'string')

const unusable = (cause: string): Refusal =>
  new Refusal(
    `${LOCK_FILE} cannot be read: ${cause}. Mend it, or delete it: the library then forgets only what was imported.`,
  )

/** A library without the file has an empty lock. */
export function readLock(library: string): Lock {
  let decoded: DecodedText
  try {
    decoded = decodeText(readFileSync(joinPath(library, LOCK_FILE)))
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return { skills: new Map(), specialists: new Map() }
    throw unusable(causeOf(error))
  }
  const { text, encoding } = decoded
  if (encoding === 'utf-16') throw unusable('it is saved as UTF-16, and must be UTF-8')
  let value: unknown
  try {
    value = JSON.parse(text)
  } catch {
    throw unusable(/^<{7}/m.test(text) ? 'it holds a merge conflict' : 'it is not JSON')
  }
  if (isMap(value) && typeof value.version === 'number' && value.version > FORMAT_VERSION) {
    throw new Refusal(
      `${LOCK_FILE} has format version ${value.version}, from a newer Skillwright, and this one reads version ${FORMAT_VERSION}. Update Skillwright.`,
    )
  }
  if (!isMap(value) || value.version !== FORMAT_VERSION) throw unusable('it has no format version')
  return {
    skills: recordsIn(value.skills, isSkillRecord),
    specialists: recordsIn(value.specialists, isSpecialistRecord),
  }
}

function recordsIn<T>(section: unknown = {}, isRecord: (value: unknown) => value is T): Map<string, T> {
  if (!isMap(section) || !Object.values(section).every(isRecord)) throw unusable('an entry is not of its format')
  return new Map(Object.entries(section as Record<string, T>))
}

export const copyOfLock = ({ skills, specialists }: Lock): Lock => ({
  skills: new Map(skills),
  specialists: new Map(specialists),
})

const sorted = (entries: Iterable<[string, unknown]>): object =>
  Object.fromEntries([...entries].sort(([a], [b]) => compareText(a, b)))

export function lockFileOf({ skills, specialists }: Lock): TreeFile {
  const value = {
    version: FORMAT_VERSION,
    skills: Object.fromEntries(skills),
    specialists: Object.fromEntries(specialists),
  }
  const inOrder = (_: string, item: unknown): unknown => (isMap(item) ? sorted(Object.entries(item)) : item)
  return new MemoryFile(`${JSON.stringify(value, inOrder, 2)}\n`)
}
