import { memoize } from '../core/lazy'
import { listOf, quotePaths } from '../core/phrases'
import { maskSecrets } from '../core/secrets'
import { type FileTree, type Omission, digestOf, haveSameContent, subtree } from '../files/file-tree'
import { SETTINGS_NAME } from '../files/own-names'
import { baseName, joinPath, relativePath } from '../files/paths'
import { PROFILE_NAME } from '../open-science/specialist-files'
import { readSpecialist } from '../specialist/specialist'
import { applyChange, asOnlyWriter, emptyChange, putLockFile } from './change'
import { isEdited, ownFiles, skillDigest, specialistDigest } from './content'
import { warningsOfMove } from './ignore-changes'
import { type InstalledSpecialist, Library, type LibraryOptions, libraryFolder } from './library'
import type { Expectation, RemovalOutcome, RemovalPlanSummary, SkillRemoval, SpecialistRequest } from './library-types'
import { escapeFrom, isOccupied, isVacant, skillHome } from './locations'
import { copyOfLock } from './lock-file'
import { refusalOf, revisionOf } from './revision'
import { type RelatedSkill, refuseStrangers, skillsOf, summaryOf } from './specialist-skills'

export const previewRemoval = (request: SpecialistRequest, options: LibraryOptions = {}): RemovalPlanSummary =>
  planRemoval(Library.read(request.library, options), request)

export async function removeSpecialist(
  request: SpecialistRequest & Required<Expectation>,
  options: LibraryOptions = {},
): Promise<RemovalOutcome> {
  const root = libraryFolder(request.library)
  return asOnlyWriter(root, async () => {
    const library = new Library(root, options)
    const plan = planRemoval(library, request)
    const refused = refusalOf(plan, request.expect)
    if (refused) return { ...plan, refused, backup: null, removed: [] }

    const specialist = library.specialistAt(request.path)
    const [change, lock] = [emptyChange('remove'), copyOfLock(library.lock)]
    if (library.recordOf(specialist)) lock.specialists.delete(specialist.id ?? '')
    if (library.specialistWithId(specialist.id ?? '') === specialist) lock.exports.delete(specialist.id ?? '')
    change.displaced.push(library.relative(specialist.path))
    for (const { name, relation, path, chosen, movesTo } of plan.skills) {
      if (path === null) continue
      if (movesTo !== null) change.moves.push({ from: library.relative(path), to: library.relative(movesTo) })
      if (!chosen || relation === 'bundled') continue
      change.displaced.push(library.relative(path))
      lock.skills.delete(name)
    }
    putLockFile(change, library.lock, lock)
    const backup = await applyChange(root, change, options)
    const removed = [specialist.path, ...plan.skills.flatMap(({ path, chosen }) => (chosen && path) || [])]
    return { ...plan, refused, backup, removed }
  })
}

function planRemoval(library: Library, request: SpecialistRequest): RemovalPlanSummary {
  const specialist = library.specialistAt(request.path)
  const related = skillsOf(library, specialist).map((skill): RelatedSkill => {
    // The app ignores an included Skill that has a built-in's name, but its folder is still the user's work.
    const path = library.bundledBy(specialist).get(skill.name)
    return path === undefined ? skill : { ...skill, relation: 'bundled', path }
  })
  const chosen = request.skills ?? []
  refuseStrangers(chosen, related)
  const skills = related.map((skill): SkillRemoval => {
    const isChosen = chosen.includes(skill.name)
    const movesTo = !isChosen && needsHome(library, skill) ? joinPath(library.root, skillHome(skill.name)) : null
    return { ...skill, keptBecause: protectionOf(library, specialist, skill), chosen: isChosen, movesTo }
  })
  const record = library.recordOf(specialist)
  const edited = [
    ...(record && isEdited(library, specialist.path, record.digest, specialistDigest) ? [specialist.path] : []),
    ...skills.flatMap(({ name, path, chosen }) => {
      const digest = library.lock.skills.get(name)?.digest
      return chosen && path !== null && digest && isEdited(library, path, digest, skillDigest) ? path : []
    }),
  ]
  const whole = library.filesOf(specialist.path)
  const contentAt = (path: string, tree = library.filesOf(path)): string[] => [library.relative(path), digestOf(tree)]
  return {
    specialist: summaryOf(specialist),
    library: library.root,
    revision: revisionOf(
      'remove',
      contentAt(specialist.path, whole),
      record,
      // A protected Skill stays whatever it holds, so its content is not part of the revision.
      skills.map(({ name, relation, path, keptBecause }) => [name, relation, keptBecause ?? contentAt(path ?? '')]),
    ),
    skills,
    warnings: [
      ...library.warnings,
      ...edited.map((path) => `${library.relative(path)} has been edited since its import.`),
      ...skills.flatMap(({ name, relation, path, chosen, movesTo }) => {
        if (relation !== 'bundled' || path === null || chosen) return []
        const tree = subtree(whole, relativePath(specialist.path, path))
        return movesTo === null ? unpackedInCopy(library, name, tree) : warningsOfMove(library, tree, movesTo)
      }),
    ],
    refusal: library.settingsFault() ?? obstacleTo(library, specialist, skills) ?? null,
  }
}

/** An included Skill would be lost with the Specialist's folder, unless the library has the same one. */
function needsHome(library: Library, { name, relation, path }: RelatedSkill): boolean {
  const [other] = library.skillsNamed(name)
  if (relation !== 'bundled' || path === null) return false
  return other === undefined || !haveSameContent(library.filesOf(path), library.filesOf(other))
}

/** Two copies count as the same by what is packed, so the one that goes may hold more. */
function unpackedInCopy(library: Library, name: string, { root, omitted }: FileTree): string[] {
  const [kept = root] = library.skillsNamed(name)
  const isOwn = ({ path, reason }: Omission): boolean =>
    reason === 'ignored' || (reason === 'dot-path' && !isOccupied(joinPath(kept, path)))
  const names = omitted.filter(isOwn).map(({ path }) => path)
  const message = `The library has its own "${name}", so the copy in ${library.relative(root)} goes to the backup, and with it ${quotePaths(names)}.`
  return names.length > 0 ? [message] : []
}

function protectionOf(
  library: Library,
  specialist: InstalledSpecialist,
  { name, relation, path }: RelatedSkill,
): string | null {
  if (relation === 'built-in') return 'it is built in'
  if (relation === 'missing') return 'it is not in the library'
  // Others use the library's own Skill of that name, and not this copy.
  if (relation === 'bundled' && library.skillsNamed(name).length > 0) return null
  const settings = [library.settings, library.settingsIn(path ?? library.root)]
  if (settings.some(({ value }) => value.mainAgentSkills?.includes(name))) {
    return `${SETTINGS_NAME} lists it for the main agent`
  }
  const users = library.usersOf(name).filter((user) => user !== specialist)
  const owners = users.filter((user) => library.ownedBy(user).includes(name))
  const named = (some: InstalledSpecialist[]): string =>
    listOf([...new Set(some.map((user) => `"${maskSecrets(user.name)}"`))])
  if (owners.length > 0) return `it also belongs to ${named(owners)}`
  if (users.length > 0) return `it is used by ${named(users)}`
  const doubtful = library.specialists.find((other) => other !== specialist && mayUse(library, other, name))
  return doubtful ? `${library.relative(doubtful.path)}/${PROFILE_NAME} names it, and must be mended first` : null
}

const OTHER_NAMES = /"(?:display_)?name"\s*:\s*"[^"]*"|"connector_ids"\s*:[^\]]*/g

/** The text of each `specialist.json` whose list of Skills a typing mistake may hide, without the names of other things. */
const doubtfulProfilesIn = memoize((library: Library): ReadonlyMap<InstalledSpecialist, string> => {
  const texts = library.specialists.flatMap((each) => {
    const profile = each.skills.length === 0 ? readSpecialist(ownFiles(library.select(each.path))).profile : undefined
    return profile && !profile.isValid ? [[each, profile.document.source.text.replace(OTHER_NAMES, '')] as const] : []
  })
  return new Map(texts)
})

const mayUse = (library: Library, other: InstalledSpecialist, name: string): boolean =>
  !library.bundledBy(other).has(name) && !!doubtfulProfilesIn(library).get(other)?.includes(`"${name}"`)

function obstacleTo(library: Library, specialist: InstalledSpecialist, skills: SkillRemoval[]): string | undefined {
  if (!library.holds(specialist.path)) {
    return `${baseName(specialist.path)} does not lie inside the library, so it was kept. Name a folder above it as the library.`
  }
  const guarded = skills.filter(({ chosen, keptBecause }) => chosen && keptBecause !== null)
  if (guarded.length > 0) {
    return `Nothing was removed. ${guarded.map(({ name, keptBecause }) => `"${name}" cannot be removed: ${keptBecause}.`).join(' ')}`
  }
  const homeless = skills.find(
    ({ name, movesTo }) => movesTo !== null && (!isVacant(movesTo) || library.skillsNamed(name).length > 0),
  )
  if (homeless) {
    return `The included Skill "${homeless.name}" was not chosen, and cannot move to ${skillHome(homeless.name)}, as that name is taken. Choose it too, or move it out first.`
  }
  const touched = [
    specialist.path,
    ...skills.flatMap(({ path, chosen, movesTo }) => movesTo ?? ((chosen && path) || [])),
  ]
  return touched.map((path) => escapeFrom(library.root, library.relative(path))).find((escape) => escape !== undefined)
}
