import { compareText } from '../core/diagnostic'
import { groupBy } from '../core/group-by'
import { formatCount, listOf, plural } from '../core/phrases'
import { maskSecrets } from '../core/secrets'
import { type FileTree, haveSameContent, treeOf } from '../files/file-tree'
import { joinPath } from '../files/paths'
import { type Contents, contentsOfTree, ownFilesOf } from './contents'
import { inspectPackage } from './inspect'
import type { Additions, FileChange, Inspection, Need, PackageChange, Signal } from './inspection-types'
import { type Label, labelOf } from './label'
import { needKey } from './needs'

type Side = Contents & Label

/** Pairs packages by name and compares them by content. It yields after each. */
export function* comparing(before: Iterable<Contents>, after: Iterable<Contents>): Generator<void, PackageChange[]> {
  const byName = (all: Iterable<Contents>): Map<string, Side[]> =>
    groupBy(
      [...all].map((each) => ({ ...each, ...labelOf(each) })),
      ({ kind, name }) => `${kind} ${name}`,
    )
  const [olds, news] = [byName(before), byName(after)]
  const changes: PackageChange[] = []
  for (const key of new Set([...olds.keys(), ...news.keys()])) {
    for (const [old, next] of pairsOf(olds.get(key) ?? [], news.get(key) ?? [])) {
      const side = next ?? old
      if (side) changes.push(changeOf(side, old, next))
      yield
    }
  }
  return changes.sort((a, b) => compareText(b.kind, a.kind) || compareText(a.name, b.name))
}

/** Among namesakes, those that are unchanged pair up first. */
function* pairsOf(olds: Side[], news: Side[]): Generator<[Side | undefined, Side | undefined]> {
  const [left, unpaired] = [[...olds], [] as Side[]]
  for (const next of news) {
    const twin = left.findIndex((old) => haveSameContent(old.tree, next.tree))
    if (twin >= 0) yield [left.splice(twin, 1)[0], next]
    else unpaired.push(next)
  }
  for (let index = 0; index < Math.max(left.length, unpaired.length); index++) yield [left[index], unpaired[index]]
}

function changeOf({ kind, name, tree }: Side, old: Side | undefined, next: Side | undefined): PackageChange {
  const isWhole = !old?.unread.length && !next?.unread.length
  const isSame = old && next && isWhole && haveSameContent(old.tree, next.tree)
  // What lies beside an unchanged package is no part of it, but may still be worth reading.
  const [earlier, later] = [old, next].map((side) =>
    side && !(isSame && next.beside.files.size === 0) ? inspectPackage(side) : undefined,
  )
  const filesOf = (side: Side | undefined): FileTree => (side ? ownFilesOf(side) : treeOf('', []))
  const differing = (key: 'description' | 'version'): PackageChange['version'] =>
    (old?.[key] ?? null) === (next?.[key] ?? null)
      ? undefined
      : { before: old?.[key] ?? null, after: next?.[key] ?? null }
  return {
    kind,
    name,
    change: isSame ? 'same' : old && next ? 'changed' : next ? 'added' : 'removed',
    path: tree.root,
    files: isSame
      ? []
      : fileChanges(filesOf(old), filesOf(next)).map((file) => ({ ...file, path: maskSecrets(file.path) })),
    changedSkills: old && next && kind === 'specialist' && !isSame ? changedSkillsOf(old.tree, next.tree) : [],
    description: differing('description'),
    version: differing('version'),
    ...additions(earlier, later && !earlier ? { ...later, remarks: [] } : later),
    goneNeeds: later ? needsMissingFrom(later, earlier) : [],
    gaps: [...new Set([...(earlier?.gaps ?? []), ...(later?.gaps ?? [])])],
  }
}

const changedSkillsOf = (before: FileTree, after: FileTree): string[] => [
  ...new Set(
    fileChanges(before, after).flatMap(({ path }) => /(?<=^skills\/)[^/]+(?=\/)/.exec(maskSecrets(path)) ?? []),
  ),
]

function needsMissingFrom(other: Inspection | undefined, inspection: Inspection | undefined): Need[] {
  const known = new Set(other?.needs.map(({ kind, name }) => needKey(kind, name)))
  return inspection?.needs.filter(({ kind, name }) => !known.has(needKey(kind, name))) ?? []
}

/** In a change to a package, even a common fact is news. */
const factsOf = (inspection: Inspection | undefined): Signal[] => [
  ...(inspection?.signals ?? []),
  ...(inspection?.remarks ?? []),
]

/** What the files of a package add to those of its installed version. */
export const additionsTo = (kind: Contents['kind'], installed: FileTree, incoming: FileTree): Additions =>
  additions(inspectPackage(contentsOfTree(kind, installed)), inspectPackage(contentsOfTree(kind, incoming)))

/** What `after` needs and signals, and `before` did not. A signal that has only moved is not new. */
function additions(before: Inspection | undefined, after: Inspection | undefined): Additions {
  const known = groupBy(factsOf(before), ({ identity }) => identity)
  return {
    newNeeds: needsMissingFrom(before, after),
    newSignals: factsOf(after).filter(({ identity }) => !known.get(identity)?.pop()),
  }
}

export function fileChanges(before: FileTree, after: FileTree): FileChange[] {
  const paths = new Set([...before.files.keys(), ...after.files.keys()])
  return [...paths].sort(compareText).flatMap((path): FileChange[] => {
    const [old, next] = [before.files.get(path), after.files.get(path)]
    if (old?.size === next?.size && old?.digest() === next?.digest()) return []
    const change = old && next ? 'changed' : next ? 'added' : 'removed'
    return [
      {
        path,
        change,
        before: old ? joinPath(before.root, path) : null,
        after: next ? joinPath(after.root, path) : null,
      },
    ]
  })
}

/** "1 package changed, 2 added and 20 the same. 1 new line is worth reading first." */
export function summarizeChanges(changes: readonly PackageChange[]): string {
  if (changes.length === 0) return 'Neither holds a Skill or a Specialist.'
  const parts = (['changed', 'added', 'removed', 'same'] as const).flatMap((wanted) => {
    const count = changes.filter(({ change }) => change === wanted).length
    return count > 0 ? `${formatCount(count)} ${wanted === 'same' ? 'the same' : wanted}` : []
  })
  const signals = changes.reduce((sum, { newSignals }) => sum + newSignals.length, 0)
  return `${plural(changes.length, 'package')}: ${listOf(parts)}.${signals > 0 ? ` ${plural(signals, 'new place is', 'new places are')} worth reading first.` : ''}`
}
