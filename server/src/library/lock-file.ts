import { compareText } from '../core/diagnostic'
import { Refusal, causeOf, codeOf } from '../core/errors'
import type { DecodedText } from '../core/source-text'
import { joinPath } from '../files/paths'
import { MemoryFile, type TreeFile, decodeText } from '../files/tree-file'
import { isMap } from '../syntax/yaml-block'
import { LOCK_FILE, readRecord } from './locations'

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

/** What a Specialist's latest version held when it was first exported. */
export interface ExportRecord extends SpecialistRecord {
  /** Whether each Skill was included last time, where that differed from the default. */
  choice: Record<string, boolean>
  /** The folder that each Skill last came from, where that was neither the Specialist's nor `skills/<name>`. */
  from?: Record<string, string>
}

/** What was imported and exported, as it was then. */
export interface Lock {
  skills: Map<string, SkillRecord>
  specialists: Map<string, SpecialistRecord>
  exports: Map<string, ExportRecord>
}

const isSkillRecord = (value: unknown): value is SkillRecord & Record<string, unknown> =>
  isMap(value) &&
  typeof value.path === 'string' &&
  typeof value.digest === 'string' &&
  (value.version === null || typeof value.version === 'string')

const isMapOf = (type: string, value: unknown): boolean =>
  isMap(value) && Object.values(value).every((item) => typeof item === type)

export const isSpecialistRecord = (value: unknown): value is SpecialistRecord & Record<string, unknown> =>
  isSkillRecord(value) && isMapOf('string', value.skills)

const isExportRecord = (value: unknown): value is ExportRecord =>
  isSpecialistRecord(value) &&
  isMapOf('boolean', value.choice) &&
  isMapOf('string', value.from === undefined ? {} : value.from)

const unusable = (cause: string): Refusal =>
  new Refusal(
    `${LOCK_FILE} cannot be read: ${cause}. Mend it or delete it. Without it, the library only forgets what was imported and exported.`,
  )

/** A library without the file has an empty lock. */
export function readLock(library: string): Lock {
  let decoded: DecodedText
  try {
    decoded = decodeText(readRecord(joinPath(library, LOCK_FILE)))
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return { skills: new Map(), specialists: new Map(), exports: new Map() }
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
    exports: recordsIn(value.exports, isExportRecord),
  }
}

function recordsIn<T>(section: unknown = {}, isRecord: (value: unknown) => value is T): Map<string, T> {
  if (!isMap(section) || !Object.values(section).every(isRecord))
    throw unusable('one of its entries has the wrong form')
  return new Map(Object.entries(section as Record<string, T>))
}

export const copyOfLock = ({ skills, specialists, exports }: Lock): Lock => ({
  skills: new Map(skills),
  specialists: new Map(specialists),
  exports: new Map(exports),
})

const sorted = (entries: Iterable<[string, unknown]>): object =>
  Object.fromEntries([...entries].sort(([a], [b]) => compareText(a, b)))

export function lockFileOf({ skills, specialists, exports }: Lock): TreeFile {
  const value = {
    version: FORMAT_VERSION,
    skills: Object.fromEntries(skills),
    specialists: Object.fromEntries(specialists),
    ...(exports.size > 0 && { exports: Object.fromEntries(exports) }),
  }
  const inOrder = (_: string, item: unknown): unknown => (isMap(item) ? sorted(Object.entries(item)) : item)
  return new MemoryFile(`${JSON.stringify(value, inOrder, 2)}\n`)
}
