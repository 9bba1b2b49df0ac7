import { memoize } from '../core/lazy'
import type { Verdict } from '../core/package'
import { isSemanticVersion } from '../core/version'
import { type FileTree, sourceOf } from '../files/file-tree'
import { baseName, joinPath } from '../files/paths'
import { NO_VERDICT } from './candidate'
import { type Cause, type DocumentFault, type Effect, isFatal } from './cause'
import { helperFaultsOf } from './helpers/faults'
import { HELPERS_NAME } from './helpers/manifest'
import type { Release } from './release'
import { DOCUMENT_NAME, type SkillDocument, fieldOf, isDocumentName, readDocument } from './skill-document'
import { firstFreeName, importedName, isUsableName } from './skill-name'

export function documentPathIn(tree: FileTree): string | undefined {
  if (tree.files.has(DOCUMENT_NAME)) return DOCUMENT_NAME
  for (const path of tree.files.keys()) if (isDocumentName(path)) return path
  return undefined
}

/** A tree's `SKILL.md` in any letter case, parsed once for the model and the rules. */
export const documentOf = memoize((tree: FileTree): SkillDocument | undefined => {
  const source = sourceOf(tree, documentPathIn(tree) ?? DOCUMENT_NAME)
  return source && readDocument(source)
})

/** A field of a tree's `SKILL.md` without the space around it, even where the app would not read it. Empty where there is none. */
export function writtenField(tree: FileTree, key: string): string {
  const document = documentOf(tree)
  return (document && fieldOf(document, key)?.trim()) ?? ''
}

/** Whether the app finds the block and gets fields from it. Only in a Specialist does it drop a byte order mark. */
export const appReadsFields = (document: SkillDocument, isBundled: boolean): boolean =>
  (isBundled || !document.source.byteOrderMark) &&
  !!document.block &&
  (!document.fault || document.fault.kind === 'doubled') &&
  !document.pastLimit &&
  document.yamlFaults.length === 0

/** What a fresh app makes of a Skill's own files, where nothing else in the archive stands in its way. */
export function skillVerdict(tree: FileTree, release: Release, isBundled = false): Verdict & { causes: Cause[] } {
  const path = documentPathIn(tree) ?? DOCUMENT_NAME
  const cause = (kind: DocumentFault, effect: Effect = 'refuses'): Cause => ({
    kind,
    effect,
    name: path,
    path: joinPath(tree.root, path),
  })
  const document = documentOf(tree)
  if (!document) return { ...NO_VERDICT, causes: [cause('no-document')] }
  if (!appReadsFields(document, isBundled)) return { ...NO_VERDICT, causes: [cause('no-fields')] }
  const name = fieldOf(document, 'name')?.trim() || null
  const description = fieldOf(document, 'description') ?? null
  if (name === null) return { name, description, installsAs: null, causes: [cause('no-name')] }

  const causes: Cause[] = []
  const { skills: builtIn } = release.builtIns
  const wanted = isBundled ? name : importedName(name, release.names)
  if (isBundled) causes.push(...bundlingFaults(tree, document, name, release).map((kind) => cause(kind)))
  else if (wanted !== name) causes.push(cause('unusable-name', wanted === null ? 'refuses' : 'renames'))
  // What a faulty helper does inside a Specialist is not confirmed.
  if (!isBundled) causes.push(...helperCauses(tree))
  if (wanted === null || causes.some(isFatal)) return { name, description, installsAs: null, causes }
  // A Specialist gets the app's own Skill in place of the one that it bundles.
  if (builtIn.has(wanted)) causes.push(cause('built-in-name', isBundled ? 'none' : 'renames'))
  const installsAs = isBundled ? name : firstFreeName(wanted, (taken) => builtIn.has(taken), release.names)
  return { name, description, installsAs, causes }
}

/** The first fault is the one that the app stops at. */
const helperCauses = (tree: FileTree): Cause[] =>
  helperFaultsOf(tree)
    .slice(0, 1)
    .map((fault) => {
      const name = fault.kind === 'load' ? fault.path : HELPERS_NAME
      return { kind: 'helper', fault, effect: 'refuses', name, path: joinPath(tree.root, name) }
    })

function bundlingFaults(tree: FileTree, document: SkillDocument, name: string, { names }: Release): DocumentFault[] {
  const version = fieldOf(document, 'version')
  const faults: (DocumentFault | false)[] = [
    !tree.files.has(DOCUMENT_NAME) && 'document-case',
    document.source.encoding !== 'utf-8' && 'not-utf8',
    !isUsableName(name, names) && 'unusable-name',
    name !== baseName(tree.root) && 'name-differs',
    version !== undefined && !isSemanticVersion(version.trim()) && 'invalid-version',
  ]
  return faults.filter((fault) => fault !== false)
}
