import type { Edit } from '../core/diagnostic'
import { statOrNothing } from '../files/disk-file'
import { LOCK_FILE } from '../files/litter'
import { ancestry, baseName, joinPath, parentOf } from '../files/paths'
import { JsonDocument, type JsonPath, spanOf } from '../syntax/json'
import type { Workspace } from '../workspace/workspace'
import { ownerOf } from './names'
import { readSource } from './profile'
import { type Listable, resolveName } from './references'

/** The lock file knows a Skill by its name. It follows a rename, so that an imported Skill stays its Specialist's. */
export function editsInLock(workspace: Workspace, skill: Listable, newName: string): Edit[] {
  const library = [...ancestry(parentOf(skill.path))].find((folder) => statOrNothing(joinPath(folder, LOCK_FILE)))
  if (library === undefined || skill.kind !== 'skill') return []
  const lock = new JsonDocument(readSource(workspace, joinPath(library, LOCK_FILE)))
  if (lock.errors.length > 0) return []

  function renameKey(section: JsonPath): Edit[] {
    const key = lock.node([...section, skill.name])?.parent?.children?.[0]
    return key && !lock.node([...section, newName]) ? [lock.source.replace(spanOf(key), JSON.stringify(newName))] : []
  }

  function ofOwnRecord(root: string): Edit[] {
    const node = lock.node(['skills', skill.name, 'path'])
    if (ownerOf(skill) !== undefined || node?.type !== 'string') return []
    const recorded = String(node.value)
    const namesakes = workspace.catalog.named('skill', skill.name).filter(({ path }) => path !== skill.path)
    if (namesakes.some(({ path }) => path === joinPath(root, recorded))) return []
    const moved = recorded.slice(0, recorded.length - baseName(recorded).length) + newName
    return renameKey(['skills']).flatMap((edit) => [edit, lock.source.replace(spanOf(node), JSON.stringify(moved))])
  }

  const users = workspace.catalog
    .all('specialist')
    .filter(({ path }) => (ownerOf(skill) ?? path) === path)
    .filter(({ path }) => resolveName(workspace, path, 'skill', skill.name).some((found) => found.path === skill.path))
  const sections = [...new Set(users.flatMap(({ id }) => id ?? []))].flatMap((id) => [
    ['specialists', id, 'skills'],
    ['exports', id, 'choice'],
  ])
  return [...ofOwnRecord(library), ...sections.flatMap(renameKey)]
}
