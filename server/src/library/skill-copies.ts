// What `install` and `add` share: each copies Skills into folders of their own names.
import type { Diagnostic } from '../core/diagnostic'
import { Refusal } from '../core/errors'
import { maskSecrets } from '../core/secrets'
import { type FileTree, digestOf, haveSameContent } from '../files/file-tree'
import { ancestry, baseName, caseBlindKey, isWithin, parentOf, relativePath } from '../files/paths'
import { unwritableIn } from '../files/windows-names'
import { type Sources, findSources, whereSought } from '../shipping/sources'
import type { WorkspaceOptions } from '../workspace/workspace'
import type { CopyAction, SkillCopy } from './delivery-types'
import { revisionOf } from './revision'

/** A Skill with the files that would be packed, under the name that its folder gets. */
export interface OutgoingSkill {
  name: string
  tree: FileTree
  /** Why it cannot be copied. */
  fault?: string
}

export interface PlannedCopy {
  row: SkillCopy
  tree: FileTree
  /** Of what lies in its place, for the revision. */
  facts?: unknown
}

export const isCopied = ({ action }: SkillCopy): boolean => ['copy', 'update', 'replace'].includes(action)

export const staysOut = ({ action }: SkillCopy): boolean => action === 'conflict' || action === 'refused'

export const plannedCopy = (
  { name, tree }: OutgoingSkill,
  action: CopyAction,
  destination: string | null,
  reason = '',
): PlannedCopy => ({ tree, row: { name: maskSecrets(name), source: tree.root, destination, action, reason } })

export function findSkills(paths: readonly string[], options: WorkspaceOptions): Sources {
  const sources = findSources(paths, options)
  if (sources.kind === 'specialist') {
    const name = maskSecrets(baseName(sources.folder))
    throw new Refusal(
      `${name} is a Specialist, and this takes only Skills. For the Skills that it includes, give its skills folder.`,
    )
  }
  if (sources.roots.length === 0) throw new Refusal(`There is no SKILL.md ${whereSought(sources)}.`)
  return sources
}

export const specialistWarnings = ({ leftOut, folder }: Sources): string[] =>
  leftOut.map(({ path }) => `The Specialist in ${maskSecrets(relativePath(folder, path))} and its Skills are left out.`)

/** "In scripts/run.py: …", for the first fault that stops a Skill. */
export function faultText(root: string, [first, ...others]: readonly Diagnostic[]): string | undefined {
  if (!first) return undefined
  const file = isWithin(root, first.file) ? relativePath(root, first.file) : baseName(first.file)
  const more = others.length > 0 ? ' It has other faults too.' : ''
  return `${file && `In ${maskSecrets(file)}: `}${first.message}${more}`
}

/** Rows show only names, so this gives enough of the two paths to tell them apart. */
export function namesakeReason(path: string, firstPath: string, relation = 'has the same name as'): string {
  const common = [...ancestry(parentOf(path))].find((folder) => isWithin(folder, parentOf(firstPath))) ?? ''
  const shown = (each: string): string => maskSecrets(relativePath(common, each))
  return `The Skill in ${shown(path)} ${relation} the one in ${shown(firstPath)}.`
}

/** Adds the faults that only a folder can have. Of Skills with one name the first goes, and mere copies are dropped. */
export function withDistinctNames(skills: readonly OutgoingSkill[]): OutgoingSkill[] {
  const firstByName = new Map<string, OutgoingSkill>()
  return skills.flatMap((skill) => {
    if (skill.fault !== undefined) return skill
    const fault = unwritableIn(skill.name, skill.tree)
    if (fault) return { ...skill, fault }
    const first = firstByName.get(caseBlindKey(skill.name))
    if (first && haveSameContent(first.tree, skill.tree)) return []
    if (first) return { ...skill, fault: namesakeReason(skill.tree.root, first.tree.root) }
    firstByName.set(caseBlindKey(skill.name), skill)
    return skill
  })
}

/** Whether copying would change nothing. Windows has no executable bit. */
export const isSameCopy = (held: FileTree, tree: FileTree): boolean =>
  held.faults.length === 0 &&
  haveSameContent(held, tree) &&
  (process.platform === 'win32' ||
    [...tree.files].every(([path, { executable }]) => held.files.get(path)?.executable === executable))

export const revisionOfCopies = (action: string, copies: readonly PlannedCopy[], ...more: unknown[]): string =>
  revisionOf(
    action,
    copies.map(({ row, tree, facts }) => [row.name, row.destination && digestOf(tree), facts]),
    ...more,
  )
