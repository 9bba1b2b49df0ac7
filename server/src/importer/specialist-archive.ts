import type { ZipEntry } from '../archive/directory'
import { hasKnownMethod } from '../archive/entry-data'
import { type Budget, formatAmount, formatLimit, isExceeded, spend } from '../core/budget'
import type { CheckContext } from '../core/package'
import { KiB } from '../core/phrases'
import type { RulePage } from '../core/rule'
import { treeOf } from '../files/file-tree'
import { baseName, caseBlindKey, depthOf, isWithin, joinPath } from '../files/paths'
import { APP_OWNED_FILES } from '../skill/app-files'
import { SPECIALIST_LIMITS } from '../specialist/budgets'
import { rivalManifests, refusedPathCause } from '../specialist/layout'
import { MANIFEST_NAME, PROFILE_NAME, isOurManifest } from '../specialist/recognize'
import { readSpecialist } from '../specialist/specialist'
import { entryPath, repeatedPaths, reportUnnoticed, unreadableCause, withoutClashes } from './entry-faults'
import { Findings, quotePath, quotePaths } from './findings'
import { type Judgement, emptyJudgement, refuse, unreadCandidate } from './judgement'
import { MAX_ROOT_DEPTH } from './limits'
import { Roots, folderOf, groupBy, meant } from './roots'
import { appOwnedFile } from './rules/app-owned-file'
import { link } from './rules/link'
import { overBudget } from './rules/over-budget'
import { repeatedPath } from './rules/repeated-path'
import { unreadable } from './rules/unreadable'
import { unreadableEntry } from './rules/unreadable-entry'
import { unsafePath } from './rules/unsafe-path'
import { wrapper } from './rules/wrapper'
import { withinRoot } from './skill-tree'
import { judgeSpecialist } from './specialist-candidates'
import { ArchiveFile, type OpenZip, type Unpacked, type Unpacker } from './unpacker'

const MAX_MANIFESTS_READ = 16

const isNoise = (name: string): boolean => /^__MACOSX\/|(^|\/)(\.DS_Store|Thumbs\.db)$/.test(name)

/** The folder of the Specialist that an archive is meant to hold. Undefined for an archive of Skills. */
export async function findSpecialist(zip: OpenZip, unpacker: Unpacker): Promise<string | undefined> {
  const markers = zip.entries
    .filter(({ name }) => (name.endsWith(PROFILE_NAME) || name.endsWith(MANIFEST_NAME)) && !isNoise(name))
    .map((entry) => ({ entry, name: meant(entry.name) }))
    .filter(({ name }) => !name.startsWith('.') && [PROFILE_NAME, MANIFEST_NAME].includes(baseName(name)))
    .sort((a, b) => depthOf(a.name) - depthOf(b.name))
  if (markers.length === 0) return undefined
  const roots = new Roots(zip.entries.flatMap(({ name }) => (depthOf(name) <= MAX_ROOT_DEPTH ? name : [])))
  let manifestsRead = 0
  for (const { entry, name } of markers) {
    const folder = folderOf(name)
    const isResource = (roots.holding(name) ?? folder) !== folder
    if (isResource) continue
    const liesAmongSkills = depthOf(name) > 1 && [...roots.documents.keys()].some((root) => !isWithin(folder, root))
    if (liesAmongSkills) return undefined
    if (baseName(name) === PROFILE_NAME) return folder
    // As in a folder, a Skill's own manifest.json does not make it a Specialist.
    if (roots.documents.has(folder) || !hasKnownMethod(entry) || ++manifestsRead > MAX_MANIFESTS_READ) continue
    const item = await unpacker.read(zip, entry, 64 * KiB)
    if (!('fault' in item) && isOurManifest(new ArchiveFile(item).decode().text)) return folder
  }
  return undefined
}

type Report = (rule: RulePage, file: string, fault: string) => void

export async function judgeSpecialistArchive(
  zip: OpenZip,
  folder: string,
  unpacker: Unpacker,
  context: CheckContext,
): Promise<Judgement> {
  const result: Judgement = { ...emptyJudgement(), shape: 'specialist' }
  const findings = new Findings(result.diagnostics, context.targets)
  const refusals: string[] = []
  const report: Report = (rule, file, fault) =>
    void refusals.push(findings.add(rule, file, `${fault} Open-Science will refuse the whole archive.`, 'error'))

  const listed = zip.entries.filter(({ isFolder }) => !isFolder)
  const entries = listed.filter(({ name }) => !isNoise(name))
  for (const { name } of listed.filter(({ name }) => isNoise(name)))
    result.leftOut.push({ path: entryPath(zip, name), isFolder: false, reason: 'it is system litter' })
  checkEntries(zip, entries, report)
  checkWrapper(zip, folder, entries, report)

  // The app goes by the declared sizes first, so a bomb that declares its size is never unpacked.
  let items: Unpacked[] | undefined
  let sizes = entries.map((entry) => ({ entry, size: entry.declaredSize }))
  if (!budgetsOf(zip, sizes).some(isExceeded)) ({ items, sizes } = await unpackAll(zip, entries, unpacker, report))
  const budgets = budgetsOf(zip, sizes)
  for (const { at, ...budget } of budgets) {
    result.budgets.push(budget)
    if (!isExceeded(budget)) continue
    const fault = `${budget.label}${at === undefined ? '' : ` (${quotePath(at)})`}: ${formatAmount(budget.unit, budget.used)}, where a Specialist may have ${formatLimit(budget)}.`
    report(overBudget, at === undefined ? zip.path : entryPath(zip, at), fault)
  }
  result.files = sizes.map(({ entry, size }) => ({ path: entryPath(zip, entry.name), size }))

  const root = entryPath(zip, folder)
  if (!items || budgets.some(isExceeded)) {
    const candidate = unreadCandidate('specialist', root, joinPath(root, PROFILE_NAME), refusals[0] ?? '')
    const size = sizes.reduce((total, { size }) => total + size, 0)
    return { ...result, candidates: [{ ...candidate, report: { ...candidate.report, fileCount: sizes.length, size } }] }
  }
  reportUnnoticed(zip, items, findings)
  const tree = treeOf(root, filesOf(zip, folder, items, findings))
  const judged = judgeSpecialist(readSpecialist(tree), context)
  findings.include(judged.diagnostics)
  const refusal = refusals[0] ?? (rivalManifests(tree).length > 0 ? judged.candidates[0]?.reason : undefined)
  result.candidates = judged.candidates.map((candidate) => (refusal ? refuse(candidate, refusal) : candidate))
  return result
}

function unsafeCause({ name, isFolder }: ZipEntry): string | undefined {
  const path = isFolder && name !== '/' ? name.slice(0, -1) : name
  return refusedPathCause(path)
}

function checkEntries(zip: OpenZip, files: readonly ZipEntry[], report: Report): void {
  function reportEach(
    rule: RulePage,
    entries: readonly ZipEntry[],
    causeOf: (entry: ZipEntry) => string | undefined,
  ): void {
    for (const [cause, [first, ...others]] of groupBy(entries, causeOf)) {
      if (cause === undefined || !first) continue
      const likewise = others.length > 0 ? ` The same goes for ${quotePaths(others.map(({ name }) => name))}.` : ''
      report(
        rule,
        rule === unsafePath ? zip.path : entryPath(zip, first.name),
        `${quotePath(first.name)} ${cause}.${likewise}`,
      )
    }
  }
  if (zip.hasZip64) report(unreadable, zip.path, `${quotePath(baseName(zip.path))} is in the ZIP64 format.`)
  reportEach(unsafePath, zip.entries, unsafeCause)
  reportEach(link, files, ({ isLink }) => (isLink ? 'is a symbolic link' : undefined))
  reportEach(unreadableEntry, files, (entry) => (isUnreadable(entry) ? unreadableCause(entry) : undefined))
  const names = files.flatMap((entry) => (unsafeCause(entry) ? [] : entry.name))
  for (const [name, fault] of repeatedPaths(names, caseBlindKey)) report(repeatedPath, entryPath(zip, name), fault)
}

const isUnreadable = (entry: ZipEntry): boolean => entry.isEncrypted || !hasKnownMethod(entry)

function checkWrapper(zip: OpenZip, folder: string, files: readonly ZipEntry[], report: Report): void {
  const beside = files.flatMap((entry) => (unsafeCause(entry) || isWithin(folder, entry.name) ? [] : entry.name))
  if (folder.includes('/'))
    report(wrapper, zip.path, `The Specialist lies in ${quotePath(folder)}, and may have only one wrapper folder.`)
  else if (beside.length > 0)
    report(
      wrapper,
      zip.path,
      `Nothing may lie beside the wrapper folder ${quotePath(folder)}, as ${quotePaths(beside)} ${beside.length > 1 ? 'do' : 'does'}.`,
    )
}

interface Sized {
  entry: ZipEntry
  size: number
}

/** `at` is the entry that uses the most of a budget for one file. */
function budgetsOf(zip: OpenZip, sizes: readonly Sized[]): (Budget & { at?: string })[] {
  function most(limit: keyof typeof SPECIALIST_LIMITS, useOf: (sized: Sized) => number): Budget & { at?: string } {
    let top: Sized | undefined
    for (const sized of sizes) if (!top || useOf(sized) > useOf(top)) top = sized
    return { ...spend(SPECIALIST_LIMITS[limit], top ? useOf(top) : 0), at: top?.entry.name }
  }
  return [
    spend(SPECIALIST_LIMITS.archive, zip.source.size),
    spend(
      SPECIALIST_LIMITS.size,
      sizes.reduce((total, { size }) => total + size, 0),
    ),
    spend(SPECIALIST_LIMITS.files, sizes.length),
    most('fileSize', ({ size }) => size),
    most('ratio', ({ entry, size }) => Math.ceil(size / Math.max(entry.packedSize, 1))),
    most('segments', ({ entry }) => depthOf(entry.name) + 1),
  ]
}

/** `items` is undefined where some file cannot be had, since the rules would then call it missing. */
async function unpackAll(
  zip: OpenZip,
  entries: readonly ZipEntry[],
  unpacker: Unpacker,
  report: Report,
): Promise<{ items: Unpacked[] | undefined; sizes: Sized[] }> {
  const items: Unpacked[] = []
  const sizes = entries.map((entry) => ({ entry, size: entry.declaredSize }))
  let room = SPECIALIST_LIMITS.size.limit
  for (const sized of sizes) {
    const { entry } = sized
    if (isUnreadable(entry) || entry.needsZip64) continue
    const item = await unpacker.read(zip, entry, Math.min(SPECIALIST_LIMITS.fileSize.limit, room))
    sized.size = item.size
    if (!('fault' in item)) items.push(item)
    else if (item.fault === 'too-large') break
    else report(unreadableEntry, entryPath(zip, entry.name), `${quotePath(entry.name)} ${unreadableCause(entry)}.`)
    room -= item.size
  }
  return { items: items.length === entries.length ? items : undefined, sizes }
}

/** Entries whose faults are reported already are mended or passed over, so that no rule tells of them again. */
function filesOf(
  zip: OpenZip,
  folder: string,
  items: readonly Unpacked[],
  findings: Findings,
): [string, ArchiveFile][] {
  const files = new Map<string, [string, ArchiveFile]>()
  for (const item of items) {
    const name = meant(item.data.entry.name)
    if (!isWithin(folder, name) || unsafeCause({ ...item.data.entry, name })) continue
    const path = withinRoot(folder, name)
    if (APP_OWNED_FILES.includes(path.replace(/^skills\/[^/]+\//, ''))) {
      const message = `${baseName(path)} is Open-Science's own record, and must not be shipped. Leave it out of the archive.`
      findings.addForApp(appOwnedFile, entryPath(zip, name), message, 'warning')
    } else if (!files.has(caseBlindKey(path))) files.set(caseBlindKey(path), [path, new ArchiveFile(item)])
  }
  return withoutClashes([...files.values()])
}
