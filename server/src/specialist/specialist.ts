import { isExceeded } from '../core/budget'
import type { CheckContext, Verdict } from '../core/package'
import type { Rule } from '../core/rule'
import { type FileTree, sourceOf, subtree } from '../files/file-tree'
import { type JsonFile, type JsonFormat, readJsonFile, valueAt } from '../json/json-file'
import { type Skill, readSkill } from '../skill/skill'
import { JsonDocument } from '../syntax/json'
import { type SpecialistBudgets, specialistBudgets } from './budgets'
import { MANIFEST_FORMAT, PROFILE_FORMAT } from './formats'
import { type PathFault, SKILLS_FOLDER, rivalManifests, skillFolders, unsafePaths } from './layout'
import { MANIFEST_NAME, PROFILE_NAME } from './recognize'

export interface BundledFolder {
  name: string
  tree: FileTree
  /** Undefined where the folder has no `SKILL.md` in any letter case. */
  skill: Skill | undefined
}

export interface Specialist {
  tree: FileTree
  manifest: JsonFile | undefined
  profile: JsonFile | undefined
  id: string | null
  version: string | null
  name: string | null
  bundled: BundledFolder[]
  budgets: SpecialistBudgets
  unsafePaths: PathFault[]
}

export type SpecialistRule = Rule<Specialist & CheckContext>

export type ListKey = 'skill_ids' | 'connector_ids'

/** A field's text, where it has one that is not blank. */
export function textOf(json: JsonFile | undefined, key: string): string | null {
  const value = valueAt(json?.value, [key])
  return typeof value === 'string' && value.trim() !== '' ? value : null
}

/** Each name in a list, once, with the index where it first stands. */
export function listedIn({ profile }: Specialist, key: ListKey): Map<string, number> {
  const items = valueAt(profile?.value, [key])
  const listed = new Map<string, number>()
  for (const [index, item] of Array.isArray(items) ? items.entries() : []) {
    if (typeof item === 'string' && item.trim() !== '' && !listed.has(item)) listed.set(item, index)
  }
  return listed
}

export function readSpecialist(tree: FileTree): Specialist {
  function read(format: JsonFormat, path: string): JsonFile | undefined {
    const source = sourceOf(tree, path)
    return source && readJsonFile(format, new JsonDocument(source), tree.files.get(path))
  }
  const [manifest, profile] = [read(MANIFEST_FORMAT, MANIFEST_NAME), read(PROFILE_FORMAT, PROFILE_NAME)]
  const bundled = skillFolders(tree).map((name) => {
    const folder = subtree(tree, `${SKILLS_FOLDER}/${name}`)
    return { name, tree: folder, skill: readSkill(folder, 'bundled') }
  })
  return {
    tree,
    manifest,
    profile,
    id: textOf(manifest, 'id'),
    version: textOf(manifest, 'version'),
    name: textOf(profile, 'name'),
    bundled,
    budgets: specialistBudgets(tree),
    unsafePaths: unsafePaths(tree),
  }
}

/** What a fresh Open-Science makes of the Specialist. No bundled Skill has a say in it. */
export function specialistVerdict(specialist: Specialist): Verdict {
  const { tree, manifest, profile, id, name, budgets } = specialist
  const installs =
    manifest?.isValid &&
    profile?.isValid &&
    !Object.values(budgets).some(isExceeded) &&
    specialist.unsafePaths.length === 0 &&
    rivalManifests(tree).length === 0
  return { name, description: textOf(profile, 'description'), installsAs: installs ? id : null }
}

export const isSameName = (a: string, b: string): boolean => a.toLowerCase() === b.toLowerCase()
