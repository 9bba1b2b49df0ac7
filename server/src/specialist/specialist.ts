import type { CheckContext } from '../core/package'
import type { Rule } from '../core/rule'
import { type FileTree, sourceOf } from '../files/file-tree'
import { type JsonFile, type JsonFormat, readJsonFile, valueAt } from '../json/json-file'
import type { Candidate } from '../open-science/candidate'
import type { Cause } from '../open-science/cause'
import { MANIFEST_NAME, PROFILE_NAME, bundledFolders, textOf } from '../open-science/specialist-files'
import { type Skill, readSkill } from '../skill/skill'
import { JsonDocument } from '../syntax/json'
import { MANIFEST_FORMAT, PROFILE_FORMAT } from './formats'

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
}

/** A Specialist as its rules see it, with what the model of the app says of it and of its bundled Skills. */
export interface SpecialistSubject extends Specialist, CheckContext {
  causes: readonly Cause[]
  skills: readonly Candidate[]
}

export type SpecialistRule = Rule<SpecialistSubject>

export type ListKey = 'skill_ids' | 'connector_ids'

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
  const bundled = [...bundledFolders(tree)].map(([name, folder]) => ({
    name,
    tree: folder,
    skill: readSkill(folder, 'bundled'),
  }))
  return {
    tree,
    manifest,
    profile,
    id: textOf(manifest, 'id'),
    version: textOf(manifest, 'version'),
    name: textOf(profile, 'name'),
    bundled,
  }
}

export const isSameName = (a: string, b: string): boolean => a.toLowerCase() === b.toLowerCase()
