import { Refusal } from '../core/errors'
import { writeAtomically } from '../files/atomic-write'
import { isWithin } from '../files/paths'
import { asOnlyWriter } from './change'
import type { InstalledSpecialist, Library } from './library'
import type { SkillExport } from './library-types'
import { LOCK_FILE, OLD_EXPORT_RECORDS, placeIn, readRecord, skillHome } from './locations'
import { type ExportRecord, type SpecialistRecord, isSpecialistRecord, lockFileOf, readLock } from './lock-file'
import type { RelatedSkill } from './specialist-skills'
import { compareVersions } from './versions'

const isIncludedByDefault = ({ relation }: RelatedSkill): boolean => relation !== 'referenced'

export function lastExport(
  library: Pick<Library, 'root' | 'lock'>,
  { id }: InstalledSpecialist,
): ExportRecord | undefined {
  return id === null ? undefined : (library.lock.exports.get(id) ?? oldRecord(library.root, id))
}

function oldRecord(library: string, id: string): ExportRecord | undefined {
  try {
    const file = placeIn(library, `${OLD_EXPORT_RECORDS}/${id}.json`)
    const record: unknown = JSON.parse(readRecord(file).toString())
    if (!isSpecialistRecord(record)) return undefined
    return { ...record, choice: Object.fromEntries(Object.keys(record.skills).map((name) => [name, true])) }
  } catch {
    return undefined
  }
}

/** The Skills that are named, or else those of the last export. One that is new since then gets the default. */
export function chooseSkills(
  library: Library,
  specialist: InstalledSpecialist,
  related: readonly RelatedSkill[],
  named: readonly string[] | undefined,
): SkillExport[] {
  const lastChoice = new Map(Object.entries(lastExport(library, specialist)?.choice ?? {}))
  return related.map((skill) => {
    const isWanted = named?.includes(skill.name) ?? lastChoice.get(skill.name) ?? isIncludedByDefault(skill)
    return { ...skill, included: isWanted && skill.path !== null }
  })
}

type Content = Omit<SpecialistRecord, 'path'>

const fingerprintOf = ({ digest, skills }: Content): string => JSON.stringify([digest, Object.entries(skills).sort()])

/** A different choice of Skills counts as other content. */
export const differsUnderVersion = (earlier: Content, content: Content): boolean =>
  compareVersions(content.version, earlier.version) === 0 && fingerprintOf(earlier) !== fingerprintOf(content)

export const unraisedWarning = (version: string | null): string =>
  `The content or the choice of Skills has changed, but the version is still ${version}. Open-Science will refuse it for anyone who already has that version.`

/** The import or export that had this version and other content. */
export const earlierUnderVersion = (
  library: Library,
  specialist: InstalledSpecialist,
  content: Content,
): SpecialistRecord | undefined =>
  [library.recordOf(specialist), lastExport(library, specialist)].find(
    (earlier) => earlier && differsUnderVersion(earlier, content),
  )

/** What to record of an export. Nothing is recorded in a folder that has nothing to do with the Specialist. */
export function exportRecordOf(
  library: Library,
  specialist: InstalledSpecialist,
  skills: readonly SkillExport[],
  content: SpecialistRecord,
): ExportRecord | undefined {
  const last = lastExport(library, specialist)
  const choice = skills.flatMap((skill) => {
    // A Skill that is missing for now keeps its last choice.
    const included = skill.path === null ? last?.choice[skill.name] : skill.included
    const isDefault = skill.path !== null && included === isIncludedByDefault(skill)
    return typeof included !== 'boolean' || isDefault ? [] : [[skill.name, included] as const]
  })
  if (!last && choice.length === 0 && !isWithin(library.root, specialist.path)) return undefined
  const from = skills.flatMap(({ name, relation, path, included }) => {
    const folder = included && path !== null && relation !== 'bundled' && library.relative(path)
    return folder && folder !== skillHome(name) ? [[name, folder] as const] : []
  })
  // Until the version is raised, the warning goes on comparing with what first went out under it.
  const first = earlierUnderVersion(library, specialist, content) ?? content
  return { ...first, choice: Object.fromEntries(choice), from: from.length > 0 ? Object.fromEntries(from) : undefined }
}

/** The archive is already written, so a failure here is only a warning, which is returned. */
export async function recordExport(library: string, id: string, record: ExportRecord): Promise<string | undefined> {
  try {
    await asOnlyWriter(library, () => {
      const lock = readLock(library)
      const before = lockFileOf(lock).digest()
      lock.exports.set(id, record)
      const file = lockFileOf(lock)
      if (file.digest() !== before) writeAtomically(placeIn(library, LOCK_FILE), file.read(), { replace: true })
    })
    return undefined
  } catch (error) {
    if (!(error instanceof Refusal)) throw error
    return `The next export will not remember this one. ${error.message}`
  }
}
