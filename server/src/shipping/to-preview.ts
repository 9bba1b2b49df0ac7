import type { Budget } from '../core/budget'
import { type Diagnostic, compareDiagnostics, compareText, isError } from '../core/diagnostic'
import { blockersOf } from '../core/gate'
import type { PackageReport } from '../core/package'
import { capitalize, plural } from '../core/phrases'
import { maskSecrets } from '../core/secrets'
import {
  faultFinder,
  isLost,
  isRefusalOf,
  refusalFinder,
  severityFor,
  summarize,
  tellOfUnchosenApp,
} from '../core/summary'
import { HOSTS, type Target, hostsOfSpecialist, isJudgedByModel } from '../core/target'
import { ancestry, baseName, isWithin, joinPath, relativePath, withoutParents } from '../files/paths'
import type { Judgement } from '../judging/judgement'
import { isAppLimit } from '../open-science/release'
import { DOCUMENT_NAME } from '../open-science/skill-document'
import { isInExcludedPart } from '../workspace/excluded-parts'
import { type Settings, applySettings } from '../workspace/settings'
import { cautionsIn } from './cautions'
import { type Levelled, hiddenIn, tellOfHidden } from './hidden'
import { instructionsOf } from './instructions'
import type { CandidateRow, HostVerdict, ImportVerdict, Preview, Shape } from './preview-types'

export interface Viewpoint {
  path: string
  source: Preview['source']
  targets: readonly Target[]
  settingsOf: (file: string) => Settings
  /** The folders that the settings kept from being searched. */
  excluded?: readonly string[]
  /** The folders of the Skills that were gathered into a Specialist from elsewhere. */
  gathered?: readonly string[]
  /** The packages may be someone else's, so the summary says what settings hid. */
  isReview?: boolean
}

const masked = (text: string | null | undefined): string | null => (text ? maskSecrets(text) : (text ?? null))

const maskedReport = (report: PackageReport): PackageReport => ({
  ...report,
  name: masked(report.name),
  description: masked(report.description),
  version: masked(report.version) ?? undefined,
})

/** A judgement under the settings, as the one value that the terminal, the page and a write all go by. */
export function toPreview(judgement: Judgement, viewpoint: Viewpoint): Preview {
  const { path, source } = viewpoint
  const { candidates } = judgement
  const shape = shapeOf(judgement)
  const targets = shape === 'specialist' ? hostsOfSpecialist(viewpoint.targets) : viewpoint.targets
  const targetsAt = targetFinder(candidates, targets)
  const isModelledAt = (file: string): boolean => targetsAt(file).some(isJudgedByModel)
  const root = source === 'archive' ? `${path}!` : path
  const relative = (file: string): string => maskSecrets(relativePath(root, file))
  const labelOf = (file: string): string => relative(file).replace(/!$/, '') || maskSecrets(baseName(path))
  const faults = underSettings(judgement, viewpoint, isModelledAt)
  const diagnostics = faults.flatMap(({ shown }) => shown ?? []).sort(compareDiagnostics)
  const hidden = hiddenIn(faults, viewpoint.excluded ?? [])
  const blockers = blockersOf(diagnostics, 'send')
  const refusalFinders = new Map(targets.map((target) => [target, refusalFinder(target, judgement.diagnostics)]))
  const blockerIn = faultFinder(blockersOf(withoutFaultsOfOthers(faults, candidates), 'send'))
  const instructions = instructionsOf(candidates)

  const rows = candidates.map(({ report, isArchive, reason }, index): CandidateRow => {
    const isModelled = isModelledAt(report.path)
    const [error] = targetsAt(report.path).flatMap((target) => refusalFinders.get(target)?.(report.path) ?? [])
    const outcome = isModelled ? report.outcome : error ? 'refused' : 'imports'
    return {
      ...maskedReport(report),
      kind: isArchive ? 'archive' : report.kind,
      label: labelOf(report.path),
      installsAs: isModelled ? report.installsAs : null,
      outcome,
      cause: isModelled ? report.cause : undefined,
      reason: masked(isModelled ? reason : error?.message),
      obstacle: outcome === 'imports' ? (blockerIn(report.path)?.message ?? null) : null,
      instructions: instructions[index] ?? null,
    }
  })
  // A setting can lift the refusal of any host but the app. The rows, the summary and a caution still tell of it.
  const errorIn = faultFinder(diagnostics.filter(isError))
  const verdict = verdictOf(
    rows.map((row) => isLost(row) && (isModelledAt(row.path) || !!errorIn(row.path))),
    diagnostics,
  )
  const lifted = faults.flatMap(({ found, shown }) =>
    !(shown && isError(shown)) && targetsAt(found.file).some((target) => isRefusalOf(target, found)) ? found : [],
  )
  const hindrance = source === 'folder' ? 'Skillwright will not package it' : 'it should not be shared'
  const blocked = `But ${hindrance} until ${plural(blockers.length, 'fault is', 'faults are')} mended.`
  const byPath = (a: { path: string }, b: { path: string }): number => compareText(a.path, b.path)
  return {
    path,
    root,
    source,
    shape,
    verdict,
    summary: [
      ...tellOfUnchosenApp(viewpoint.targets, targets),
      ...summarize({ packages: rows, diagnostics, found: judgement.diagnostics }),
      ...(verdict === 'imports' && blockers.length > 0 ? [blocked] : []),
      ...(viewpoint.isReview ? tellOfHidden(hidden) : []),
    ].join(' '),
    installable: verdict === 'imports',
    blockers,
    cautions: cautionsIn(diagnostics, (file) => withoutParents(labelOf(file)), lifted),
    hosts: targets.map((target) =>
      hostVerdict(
        target,
        faults.filter(({ found }) => targetsAt(found.file).includes(target)),
      ),
    ),
    candidates: rows,
    packages: candidates.flatMap(({ report, isArchive }) => (isArchive ? [] : maskedReport(report))),
    budgets: judgement.budgets,
    files: candidates
      .flatMap(({ files }) => files?.() ?? [])
      .map((file) => ({ path: relative(file.path), size: file.size }))
      .sort(byPath),
    leftOut: judgement.leftOut
      .map(({ path, isFolder, reason }) => ({ path: relative(path), isFolder, reason: maskSecrets(reason) }))
      .sort(byPath),
    hidden,
    diagnostics,
  }
}

/** The budgets to show a person. Open-Science's limits mean nothing to another host. */
export function budgetsOfHosts({ budgets, hosts }: Preview): Budget[] {
  const isModelled = hosts.some(({ target }) => isJudgedByModel(target))
  return budgets.filter(({ name }) => isModelled || !isAppLimit(name))
}

const nearestAbove = <Value>(file: string, byFolder: ReadonlyMap<string, Value>): Value | undefined =>
  [...ancestry(file)].map((path) => byFolder.get(path)).find(Boolean)

/** The hosts that a file goes to: those of its package, or else all. They differ where each Skill has its own archive. */
function targetFinder(
  candidates: Judgement['candidates'],
  all: readonly Target[],
): (file: string) => readonly Target[] {
  const own = new Map(candidates.map(({ report }) => [report.path, report.owner === undefined && report.targets]))
  return (file) => nearestAbove(file, own) || all
}

function shapeOf({ candidates: [first, second] }: Judgement): Shape {
  if (!first) return 'none'
  if (first.report.kind === 'specialist') return 'specialist'
  return second || first.isNested ? 'bundle' : 'skill'
}

/** Under the settings, except that the reason why the app loses a package is always shown, and as an error. */
function underSettings(
  { candidates, diagnostics }: Judgement,
  { settingsOf, source, gathered = [] }: Viewpoint,
  isModelledAt: (file: string) => boolean,
): Levelled[] {
  const reasons = new Set(
    candidates.map(({ report, explanation }) => isLost(report) && isModelledAt(report.path) && explanation),
  )
  const mainFiles = new Map(
    candidates.flatMap(({ report }) => (report.owner === undefined ? [[report.path, report.file]] : [])),
  )
  for (const root of gathered) mainFiles.set(root, joinPath(root, DOCUMENT_NAME))
  function isExcluded(found: Diagnostic, settings: Settings): boolean {
    if (source !== 'folder' || !settings.value.exclude) return false
    const mainFile = nearestAbove(found.file, mainFiles)
    return mainFile !== undefined && isInExcludedPart(found, settings, mainFile)
  }
  return diagnostics.map((found) => {
    const isReason = candidates.length === 0 || reasons.has(found)
    if (isReason && isError(found)) return { found, shown: { ...found, silencedByComment: undefined } }
    const settings = settingsOf(found.file)
    return { found, shown: isExcluded(found, settings) ? undefined : applySettings([found], settings).diagnostics[0] }
  })
}

/** A lost package's fault may be marked on the whole archive, and still says nothing of the other packages in it. */
function withoutFaultsOfOthers(faults: readonly Levelled[], candidates: Judgement['candidates']): Diagnostic[] {
  const marks = candidates.map(
    ({ report, explanation }) =>
      isLost(report) && explanation && !isWithin(report.path, explanation.file) && explanation,
  )
  const ofOthers = new Set(marks)
  return faults.flatMap(({ found, shown }) => (shown && !ofOthers.has(found) ? shown : [])).sort(compareDiagnostics)
}

export function verdictOf(areLost: readonly boolean[], diagnostics: readonly Diagnostic[]): ImportVerdict {
  if (areLost.every(Boolean)) return 'refused'
  if (areLost.some(Boolean)) return 'partial'
  return diagnostics.some(isError) ? 'faulty' : 'imports'
}

export function hostVerdict(target: Target, faults: readonly Levelled[]): HostVerdict {
  const severities = faults.map(({ found, shown }) =>
    isRefusalOf(target, found) ? 'error' : shown && severityFor(target, shown),
  )
  const [errors = 0, warnings = 0] = ['error', 'warning'].map((level) => severities.filter((s) => s === level).length)
  return { target, label: capitalize(HOSTS[target].label), errors, warnings, accepts: errors === 0 }
}
