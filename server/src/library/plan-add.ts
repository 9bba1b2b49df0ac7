import type { Diagnostic } from '../core/diagnostic'
import { Refusal, causeOf, codeOf } from '../core/errors'
import { quote } from '../core/phrases'
import { applyEdits } from '../core/source-text'
import { completeVersion, isSemanticVersion } from '../core/version'
import { type FileTree, digestOf } from '../files/file-tree'
import { baseName, isWithin, joinPath, parentOf } from '../files/paths'
import { BYTE_ORDER_MARK, MemoryFile } from '../files/tree-file'
import { packedName, withoutOwnArchives } from '../judging/own-archives'
import { DOCUMENT_NAME, entryFor } from '../open-science/skill-document'
import { documentOf, writtenField } from '../open-science/skill-verdict'
import { PROFILE_NAME, SKILLS_FOLDER } from '../open-science/specialist-files'
import type { Preview } from '../shipping/preview-types'
import type { Sources } from '../shipping/sources'
import { setValue } from '../skill/edits'
import { listedIn, readSpecialist } from '../specialist/specialist'
import { installedFiles } from './content'
import type { AddRequest, CopyPlanSummary } from './delivery-types'
import { gather, withListed } from './export-files'
import { newlyIgnoredWarnings } from './ignore-changes'
import { judgeGathered } from './judge-gathered'
import type { Library, LibraryOptions } from './library'
import { escapeFrom, isRealFolder, isVacant } from './locations'
import { type Replacement, inTheWayWarnings, replacementOf } from './replace-files'
import {
  type OutgoingSkill,
  type PlannedCopy,
  faultText,
  findSkills,
  isCopied,
  isSameCopy,
  plannedCopy,
  revisionOfCopies,
  specialistWarnings,
  staysOut,
  withDistinctNames,
} from './skill-copies'

export interface PlannedAddition extends PlannedCopy {
  replacement?: Replacement
}

export interface AddPlan {
  summary: CopyPlanSummary
  skills: PlannedAddition[]
  /** `specialist.json` with the new names. Undefined where it lists them all. */
  profile: Buffer | undefined
}

interface Bundleable extends OutgoingSkill {
  /** How the copy differs from its source. */
  note?: string
}

/** Says what adding Skills would do to the Specialist that is `library`'s root. It writes nothing. */
export async function planAdd(library: Library, request: AddRequest, options: LibraryOptions): Promise<AddPlan> {
  const saved = library.filesOf(library.root)
  const specialist = readSpecialist(saved)
  if (!specialist.profile?.isValid)
    throw new Refusal(`${PROFILE_NAME} must be mended before Skills can be listed in it.`)
  const listed = listedIn(specialist, 'skill_ids')
  const sources = findSkills(request.paths, options)
  const outgoing: Bundleable[] = withDistinctNames(sources.roots.map((root) => toBundle(sources, root)))
  let skills = outgoing.map((skill) => planSkill(skill, library, request.force ?? false))

  const profileWith = (some: readonly PlannedAddition[]): Buffer | undefined =>
    withListed(
      saved,
      some.flatMap(({ row }) => (staysOut(row) || listed.has(row.name) ? [] : row.name)),
    )
  async function judgeWith(some: readonly PlannedAddition[]): Promise<Preview> {
    const added = new Map(
      some.flatMap(({ row, tree }) => (row.destination === null ? [] : [[row.name, tree] as const])),
    )
    const tree = gather(saved, added, { [PROFILE_NAME]: profileWith(some) })
    return (await judgeGathered(library, tree, added, options)).preview
  }

  // A Skill with a fault of its own stays out. The others then must not exceed the Specialist's budgets together.
  const withAll = await judgeWith(skills)
  skills = skills.map((skill) => {
    const fault = skill.row.destination && faultText(skill.tree.root, withAll.blockers.filter(isIn(skill.tree)))
    return fault ? plannedCopy({ name: skill.row.name, tree: skill.tree }, 'refused', null, fault) : skill
  })
  const accepted = skills.filter(({ row }) => !staysOut(row))
  const { blockers } = accepted.length === skills.length ? withAll : await judgeWith(accepted)
  const earlier = blockers.length > 0 ? (await judgeWith([])).blockers : []
  const caused = blockers.filter(
    ({ code, file }) => !earlier.some((other) => other.code === code && other.file === file),
  )
  const refusal =
    caused.length > 0 && `With these Skills, the Specialist could not be packaged. ${faultText(library.root, caused)}`

  const isOfASource = (diagnostic: Diagnostic): boolean => skills.some(({ tree }) => isIn(tree)(diagnostic))
  return {
    skills,
    profile: profileWith(skills),
    summary: {
      folder: library.root,
      revision: revisionOfCopies('add', skills, saved.files.get(PROFILE_NAME)?.digest()),
      packages: withAll.packages.filter(
        ({ kind, path }) =>
          kind === 'specialist' || !skills.some(({ row }) => staysOut(row) && row.name === baseName(path)),
      ),
      diagnostics: [...withAll.diagnostics.filter(isOfASource), ...caused.filter((each) => !isOfASource(each))],
      skills: skills.map(({ row }) => row),
      warnings: [
        ...library.warnings,
        ...specialistWarnings(sources),
        ...skills.flatMap(({ row, replacement }) => inTheWayWarnings(`${SKILLS_FOLDER}/${row.name}`, replacement)),
        ...skills.flatMap(({ row, tree }) =>
          isCopied(row) && row.destination ? newlyIgnoredWarnings(library, tree, row.destination, library.root) : [],
        ),
        ...(!refusal && blockers.length > 0
          ? [
              `The Specialist already had a fault, and cannot be packaged until that is mended. ${faultText(library.root, blockers)}`,
            ]
          : []),
      ],
      refusal: library.settingsFault() ?? (refusal || undefined) ?? escapeIn(library, skills) ?? null,
    },
  }
}

const isIn =
  ({ root }: FileTree) =>
  ({ file }: Diagnostic): boolean =>
    isWithin(root, file)

const escapeIn = (library: Library, skills: readonly PlannedAddition[]): string | undefined =>
  skills
    .map(({ row }) => (isCopied(row) ? escapeFrom(library.root, `${SKILLS_FOLDER}/${row.name}`) : undefined))
    .find((escape) => escape !== undefined)

function toBundle(sources: Sources, root: string): Bundleable {
  const whole = sources.treeOf(root)
  try {
    return { name: packedName(whole), ...withWholeVersion(withoutOwnArchives(whole, 'skill')) }
  } catch (error) {
    if (codeOf(error) === undefined) throw error
    return { name: baseName(root), tree: whole, fault: `${DOCUMENT_NAME} cannot be read: ${causeOf(error)}.` }
  }
}

/** A version such as 1.0 is fine in a lone Skill, but the app drops it from a Specialist. So the copy says 1.0.0. */
function withWholeVersion(tree: FileTree): { tree: FileTree; note?: string } {
  const document = documentOf(tree)
  const entry = document && entryFor(document, 'version')
  const version = writtenField(tree, 'version')
  const whole = isSemanticVersion(version) ? undefined : completeVersion(version)
  if (!entry || !whole || document.source.encoding !== 'utf-8' || !tree.files.has(DOCUMENT_NAME)) return { tree }
  const { text, byteOrderMark } = document.source
  const mended = (byteOrderMark ? BYTE_ORDER_MARK : '') + applyEdits(text, [setValue(document, entry, whole)])
  return {
    tree: { ...tree, files: new Map(tree.files).set(DOCUMENT_NAME, new MemoryFile(mended)) },
    note: `The copy has the version ${whole}, because Open-Science drops an included Skill whose version is ${quote(version)}.`,
  }
}

function planSkill(skill: Bundleable, library: Library, force: boolean): PlannedAddition {
  const { name, tree, fault, note } = skill
  const refused = (reason: string): PlannedAddition => plannedCopy(skill, 'refused', null, reason)
  const bundle = joinPath(library.root, SKILLS_FOLDER)
  const destination = joinPath(bundle, name)
  if (fault !== undefined) return refused(fault)
  if (library.builtIns.skills.has(name)) {
    return refused('Open-Science has a built-in Skill of this name, and would ignore the copy. Rename the Skill.')
  }
  if (parentOf(tree.root) === bundle && tree.root !== destination) {
    return refused(`It already lies in the Specialist, in a folder of another name. Rename that folder to ${name}.`)
  }
  if (isVacant(destination)) return plannedCopy(skill, 'copy', destination, note)
  if (!isRealFolder(destination)) return refused(`${SKILLS_FOLDER}/${name} is a file or a link. Move it first.`)
  if (tree.root !== destination && isWithin(destination, tree.root)) {
    return refused('It lies inside the folder that its copy would replace. Move it out first.')
  }

  const bundled = installedFiles(library, destination, tree)
  const facts = digestOf(bundled)
  if (isSameCopy(bundled, tree)) return { ...plannedCopy(skill, 'unchanged', destination), facts }
  const reason = `The Specialist already includes a different Skill of this name${force ? ', which goes to the backup' : ''}.`
  const replacement = replacementOf(bundled, tree)
  return { ...plannedCopy(skill, force ? 'replace' : 'conflict', destination, reason), facts, replacement }
}
