import { isExceeded } from '../core/budget'
import type { BuiltIns } from '../core/built-ins'
import type { Verdict } from '../core/package'
import { isSemanticVersion } from '../core/version'
import { type FileTree, sourceOf } from '../files/file-tree'
import { baseName, unsafePathCause } from '../files/paths'
import { type SkillBudgets, skillBudgets } from './budgets'
import { DOCUMENT_NAME, type SkillDocument, fieldOf, isDocumentName, readDocument } from './document'
import { firstFreeName, importedName, isUsableName } from './name'

/** Where a Skill lies: in a folder of its own, in a Skill archive, or under a Specialist's `skills/`. */
export type Placement = 'folder' | 'archive' | 'bundled'

export interface Skill {
  tree: FileTree
  placement: Placement
  /** Null at the top of an archive. */
  folderName: string | null
  /** `SKILL.md`, in the letter case that it has. */
  documentPath: string
  document: SkillDocument
  budgets: SkillBudgets
}

export function documentPathIn(tree: FileTree): string | undefined {
  if (tree.files.has(DOCUMENT_NAME)) return DOCUMENT_NAME
  for (const path of tree.files.keys()) if (isDocumentName(path)) return path
  return undefined
}

/** Undefined where the tree has no `SKILL.md` in any letter case. */
export function readSkill(tree: FileTree, placement: Placement): Skill | undefined {
  const documentPath = documentPathIn(tree)
  const source = documentPath === undefined ? undefined : sourceOf(tree, documentPath)
  if (documentPath === undefined || !source) return undefined
  const folderName = /!\/?$/.test(tree.root) && !tree.onDisk ? null : baseName(tree.root)
  return { tree, placement, folderName, documentPath, document: readDocument(source), budgets: skillBudgets(tree) }
}

/** Whether Open-Science finds the block and gets fields from it. */
export function appReadsFields({ document, placement }: Skill): boolean {
  const isHidden = document.source.byteOrderMark && placement !== 'bundled'
  return !isHidden && !!document.block && !document.fault && !document.pastLimit && document.yamlFaults.length === 0
}

/** What a fresh Open-Science makes of the Skill, imported alone. */
export function verdictOf(skill: Skill, builtIns: BuiltIns): Verdict {
  if (!appReadsFields(skill)) return { name: null, description: null, installsAs: null }
  const name = fieldOf(skill.document, 'name')?.trim() || null
  const description = fieldOf(skill.document, 'description') ?? null
  if (name === null) return { name, description, installsAs: null }
  if (skill.placement === 'bundled')
    return { name, description, installsAs: survivesBundling(skill, name) ? name : null }
  const imported = hasImportableFiles(skill) ? importedName(name) : null
  return { name, description, installsAs: imported && firstFreeName(imported, (taken) => builtIns.skills.has(taken)) }
}

function hasImportableFiles({ tree, budgets }: Skill): boolean {
  // Under the wrapper folder that an archive gets, only a backslash can make a path unsafe.
  return (
    !Object.values(budgets).some(isExceeded) && ![...tree.files.keys()].some((path) => unsafePathCause(`_/${path}`))
  )
}

function survivesBundling({ document, documentPath, folderName }: Skill, name: string): boolean {
  const version = fieldOf(document, 'version')
  return (
    documentPath === DOCUMENT_NAME &&
    document.source.encoding === 'utf-8' &&
    name === folderName &&
    isUsableName(name) &&
    (version === undefined || isSemanticVersion(version.trim()))
  )
}
