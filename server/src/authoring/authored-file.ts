import type { SourceText } from '../core/source-text'
import { type FileTree, subtree, treeOf } from '../files/file-tree'
import { SETTINGS_NAME } from '../files/own-names'
import { baseName, parentOf, relativePath } from '../files/paths'
import { type ReleaseKind, releaseKindOf } from '../marketplace/release-config'
import { HELPERS_NAME } from '../open-science/helpers/manifest'
import { isDocumentName } from '../open-science/skill-document'
import { documentPathIn } from '../open-science/skill-verdict'
import { MANIFEST_NAME, PROFILE_NAME } from '../open-science/specialist-files'
import { isMarkdown } from '../skill/mentions'
import { JsonDocument } from '../syntax/json'
import { type PackageLocation, isLoneFile } from '../workspace/discovery'
import type { Workspace } from '../workspace/workspace'

export interface SkillFolder {
  /** The Skill's own files, also where it is bundled. */
  tree: FileTree
  /** The Skill, or the Specialist that bundles it. */
  location: PackageLocation
}

export interface MarkdownFile extends SkillFolder {
  /** The `SKILL.md`, or another Markdown file of the Skill. */
  role: 'skill' | 'resource'
  source: SourceText
  /** From the Skill's root. */
  path: string
}

export interface OurJsonFile {
  role: 'profile' | 'manifest' | 'template' | 'settings' | 'helpers' | `${ReleaseKind}Release`
  source: SourceText
  json: JsonDocument
}

/** A text, and the part that it plays in a package. */
export type AuthoredFile = MarkdownFile | OurJsonFile

/** The Skill that holds a file or folder. */
export function skillAround(workspace: Workspace, path: string): SkillFolder | undefined {
  const found = workspace.packageAt(path)
  const location = isLoneFile(found?.kind) ? workspace.packageAt(parentOf(path)) : found
  const whole = location && workspace.treeOf(location.path)
  if (!location || !whole) return undefined
  const folder = location.kind === 'skill' ? '' : /^skills\/[^/]+(?=\/)/.exec(relativePath(location.path, path))?.[0]
  const tree = folder === undefined ? undefined : subtree(whole, folder)
  return tree && documentPathIn(tree) !== undefined ? { tree, location } : undefined
}

/** Undefined for other people's files, in which we offer nothing. */
export function recognize(workspace: Workspace, source: SourceText): AuthoredFile | undefined {
  const { file } = source
  if (isMarkdown(file)) {
    const skill = skillAround(workspace, file) ?? unsavedSkill(file)
    const path = skill ? relativePath(skill.tree.root, file) : ''
    return skill && { ...skill, role: isDocumentName(path) ? 'skill' : 'resource', source, path }
  }
  const role = jsonRole(workspace, file)
  return role && { role, source, json: new JsonDocument(source) }
}

/** Some editors hold a new file in memory until it is first saved. */
function unsavedSkill(file: string): SkillFolder | undefined {
  const path = parentOf(file)
  return isDocumentName(baseName(file)) ? { tree: treeOf(path, []), location: { kind: 'skill', path } } : undefined
}

function jsonRole(workspace: Workspace, file: string): OurJsonFile['role'] | undefined {
  const name = baseName(file)
  const holder = workspace.packageAt(file)
  if (name === SETTINGS_NAME) return 'settings'
  if (holder?.kind === 'connector') return 'template'
  const release = holder?.kind === 'release' && releaseKindOf(file, workspace.overlay.open(file))
  if (release) return `${release}Release`
  if (name === HELPERS_NAME) return skillAround(workspace, file)?.tree.root === parentOf(file) ? 'helpers' : undefined
  const isAtTop = holder?.kind === 'specialist' && holder.path === parentOf(file)
  if (name === PROFILE_NAME && (isAtTop || !holder)) return 'profile'
  return name === MANIFEST_NAME && isAtTop ? 'manifest' : undefined
}
