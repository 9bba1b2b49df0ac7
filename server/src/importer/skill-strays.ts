import { plural } from '../core/phrases'
import { baseName, depthOf, unsafePathCause } from '../files/paths'
import { APP_OWNED_FILES } from '../skill/app-files'
import { entryPath } from './entry-faults'
import { type Findings, quotePath, quotePaths } from './findings'
import { type Candidate, type LeftOut, unreadCandidate } from './judgement'
import { MAX_ROOT_DEPTH, isArchiveName } from './limits'
import { Roots, folderOf, groupBy, isDocument, meant } from './roots'
import { appOwnedFile } from './rules/app-owned-file'
import { outOfReach } from './rules/out-of-reach'
import { overBudget } from './rules/over-budget'
import { unsafePath } from './rules/unsafe-path'
import type { Skipped, SortedEntries } from './skill-entries'
import { dotPartOf } from './skill-tree'
import type { OpenZip } from './unpacker'

/** One level of a Skill archive: the outer one, or a nested one. */
export interface Level extends SortedEntries {
  zip: OpenZip
  roots: Roots
  isNested: boolean
  findings: Findings
}

const ADVICE: Record<string, string> = {
  'has a backslash in its path': ' Make the archive with a tool that writes "/" between folders.',
}

/** Entries that are skipped for one cause make one diagnostic. Gives the first message. */
export function reportSkipped(
  { zip, findings }: Level,
  skipped: readonly Skipped[],
  effect: string,
  losesSkill: boolean,
): string | undefined {
  const messages = [...groupBy(skipped, ({ cause }) => cause).values()].flatMap(([first, ...others]) => {
    if (!first) return []
    const { name, rule, cause } = first
    const likewise = others.length > 0 ? ` The same goes for ${quotePaths(others.map((other) => other.name))}.` : ''
    const message = `${quotePath(name)} ${cause}, so Open-Science will ${effect}.${likewise}${ADVICE[cause] ?? ''}`
    const file = rule === unsafePath ? zip.path : entryPath(zip, name)
    if (rule !== overBudget) return findings.add(rule, file, message)
    return findings.addForApp(rule, file, message, losesSkill ? 'error' : 'warning')
  })
  return messages[0]
}

export const archiveCandidate = (path: string, reason: string): Candidate => ({
  ...unreadCandidate('skill', path, path, reason),
  isArchive: true,
})

/** Reports on what lies outside every Skill, and gives a refused candidate for each Skill that is lost there. */
export function judgeStrays(level: Level): Candidate[] {
  const { zip, roots, findings, isNested } = level
  const isStray = (name: string): boolean => roots.holding(name) === undefined
  const skipped = level.skipped.filter(({ name }) => isStray(name))
  const unreached = [
    ...level.taken.map(({ name }) => name),
    ...level.hidden.filter((name) => name.startsWith('./')),
  ].filter((name) => isDocument(name) && isStray(name))
  const lostRoots = new Roots([...skipped.map(({ name }) => name), ...unreached].map(meant))
  const skippedByRoot = groupBy(skipped, ({ name }) => lostRoots.holding(meant(name)))
  const unreachedByName = new Map(unreached.map((name) => [meant(name), name]))

  const lost = [...lostRoots.documents].map(([root, document]) => {
    const name = unreachedByName.get(document)
    const skipReason = reportSkipped(level, skippedByRoot.get(root) ?? [], 'not import the Skill there', true)
    const reason = name === undefined ? (skipReason ?? '') : reportUnreached(level, name)
    return unreadCandidate('skill', entryPath(zip, root), entryPath(zip, document), reason)
  })
  const others = groupBy(skippedByRoot.get(undefined) ?? [], ({ name }) => isArchiveName(name))
  reportSkipped(level, others.get(false) ?? [], 'skip it', false)
  for (const archive of others.get(true) ?? []) {
    lost.push(archiveCandidate(entryPath(zip, archive.name), reportSkipped(level, [archive], 'refuse it', true) ?? ''))
  }
  for (const { name } of isNested ? level.taken : []) {
    if (!isArchiveName(name) || !isStray(name)) continue
    const message = `Open-Science opens nested archives one level deep only, so it will find no SKILL.md in ${quotePath(name)}. Put that archive in the outer one.`
    lost.push(archiveCandidate(entryPath(zip, name), findings.addForApp(outOfReach, entryPath(zip, name), message)))
  }
  reportHidden(level, (name) => name.startsWith('./') && lostRoots.holding(meant(name)) !== undefined)
  return lost
}

function reportUnreached({ zip, findings }: Level, name: string): string {
  const message = name.startsWith('./')
    ? `Open-Science leaves out every entry whose name starts with a dot, so it will not see ${quotePath(name)}. Make the archive with names that have no "./" in front.`
    : `${quotePath(name)} lies too deep, under ${plural(depthOf(name), 'folder')}. Open-Science looks under at most ${MAX_ROOT_DEPTH}, so it will not import this Skill. Make the archive from ${quotePath(folderOf(name))}.`
  return findings.addForApp(outOfReach, entryPath(zip, name), message)
}

function reportHidden({ zip, roots, hidden, findings }: Level, isExplained: (name: string) => boolean): void {
  const unsafe = hidden.filter((name) => unsafePathCause(name) && /(^|[/\\])\.\.([/\\]|$)/.test(name))
  if (unsafe.length > 0) {
    const message = `The ".." in ${quotePaths(unsafe)} leads outside the package. Open-Science will skip it without a word, and another tool may write there. Make the archive again.`
    findings.add(unsafePath, zip.path, message)
  }
  const missed = hidden.filter((name) => {
    if (name.startsWith('..') || name.startsWith('__') || baseName(name).startsWith('.') || isExplained(name))
      return false
    return name.startsWith('./') || (roots.holding(name) === undefined && (isDocument(name) || isArchiveName(name)))
  })
  if (missed.length > 0) {
    const message = `Open-Science leaves out every entry whose name starts with a dot, so it will not see ${quotePaths(missed)}.`
    findings.addForApp(outOfReach, zip.path, message, 'warning')
  }
  for (const name of hidden.filter((name) => APP_OWNED_FILES.includes(name))) {
    const message = `${name} is Open-Science's own record. It will be left out here, but must not be shipped.`
    findings.addForApp(appOwnedFile, entryPath(zip, name), message, 'warning')
  }
}

/** The hidden and skipped entries, for the list of what is left out. A hidden folder is named once. */
export function droppedEntries({ zip, hidden, skipped }: Level): LeftOut[] {
  const rows = new Map<string, LeftOut>()
  for (const name of hidden) {
    const isLitter = name.startsWith('__')
    const part = isLitter ? '__MACOSX' : /^\.\.?\//.test(name) ? name : (dotPartOf(name) ?? name)
    const reason = isLitter ? 'it is system litter' : 'its name starts with a dot'
    rows.set(part, { path: entryPath(zip, part), isFolder: part !== name, reason })
  }
  const ofSkipped = [...groupBy(skipped, ({ cause }) => cause)].flatMap(([cause, entries]) => {
    const reason = `it ${cause}`
    return entries.map(({ name }) => ({ path: entryPath(zip, name), isFolder: false, reason }))
  })
  return [...rows.values(), ...ofSkipped]
}
