import { listOf } from '../core/phrases'
import { toEnginePath } from '../files/paths'
import { listedIn, readSpecialist } from '../specialist/specialist'
import { type Change, applyChange, asOnlyWriter, emptyChange, putLockFile, putTree } from './change'
import { skillDigest, specialistDigest } from './content'
import { Library, type LibraryOptions, libraryFolder } from './library'
import type { Expectation, ImportOutcome, ImportPlanSummary, ImportRequest, Refused } from './library-types'
import { isOccupied } from './locations'
import { type Lock, copyOfLock } from './lock-file'
import { type ImportPlan, isWritten, planImport } from './plan-import'
import { refusalOf } from './revision'

/** A library that is not there yet is an empty one, as the import would create it. */
export async function previewImport(request: ImportRequest, options: LibraryOptions = {}): Promise<ImportPlanSummary> {
  const isNew = !isOccupied(toEnginePath(request.library))
  const library = isNew ? new Library(request.library, options) : Library.read(request.library, options)
  return (await planImport(library, request, options)).summary
}

export async function importPackages(
  request: ImportRequest & Expectation,
  options: LibraryOptions = {},
): Promise<ImportOutcome> {
  const root = toEnginePath(request.library)
  if (isOccupied(root)) libraryFolder(request.library)
  return asOnlyWriter(root, async () => {
    const library = new Library(root, options)
    const plan = await planImport(library, request, options)
    const { summary } = plan
    const refused = refusalOf(summary, request.expect) ?? openQuestions(summary)
    if (refused) return { ...summary, refused, backup: null, written: [] }
    const change = changeOf(library, plan)
    putLockFile(change, library.lock, lockAfter(library, plan))
    const backup = await applyChange(root, change, options)
    const rows = [...(summary.specialist ? [summary.specialist] : []), ...summary.skills]
    return { ...summary, refused, backup, written: rows.filter(isWritten).flatMap((row) => row.destination ?? []) }
  })
}

function openQuestions({ undecided, needsOverwrite, specialist }: ImportPlanSummary): Refused | null {
  const names = listOf(undecided.map((name) => `"${name}"`))
  const questions = [
    needsOverwrite && `overwriting the Specialist "${specialist?.id}" needs your confirmation`,
    undecided.length > 0 && `the conflict over ${names} needs a choice of installed or incoming`,
  ].filter((question) => question !== false)
  return questions.length > 0 ? { cause: 'undecided', message: `Nothing was written: ${listOf(questions)}.` } : null
}

function changeOf(library: Library, { specialist, skills }: ImportPlan): Change {
  const change = emptyChange('import')
  for (const { row, tree, replacement } of [...(specialist ? [specialist] : []), ...skills]) {
    if (isWritten(row) && row.destination !== null)
      putTree(change, library.relative(row.destination), tree, replacement)
  }
  return change
}

function lockAfter(library: Library, { specialist, skills }: ImportPlan): Lock {
  const lock = copyOfLock(library.lock)
  const owned = new Map<string, string>()
  for (const { row, tree } of skills) {
    if (row.destination === null) continue
    const digest = skillDigest(tree)
    owned.set(row.name, digest)
    const isStandalone = library.workspace.packageAt(row.destination)?.kind !== 'specialist'
    if (row.disposition !== 'conflict' && isStandalone) {
      lock.skills.set(row.name, { path: library.relative(row.destination), version: row.version, digest })
    }
  }
  if (specialist?.row.destination) {
    const { id, version, destination } = specialist.row
    const listed = listedIn(readSpecialist(specialist.tree), 'skill_ids')
    // The Specialist still owns a Skill that came with an earlier version, as long as the new version lists it.
    const earlier = Object.entries(lock.specialists.get(id)?.skills ?? {}).filter(([name]) => listed.has(name))
    const digest = specialistDigest(specialist.tree)
    const path = library.relative(destination)
    lock.specialists.set(id, { path, version, digest, skills: Object.fromEntries([...earlier, ...owned]) })
  }
  return lock
}
