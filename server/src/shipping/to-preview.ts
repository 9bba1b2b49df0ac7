import { type Diagnostic, compareDiagnostics, compareText, isError } from '../core/diagnostic'
import type { Outcome, PackageReport } from '../core/package'
import { capitalize, formatCount, plural } from '../core/phrases'
import { maskSecrets } from '../core/secrets'
import type { Target } from '../core/target'
import { ancestry, baseName, relativePath } from '../files/paths'
import type { Judgement } from '../importer/judgement'
import { HOSTS } from '../skill/hosts'
import { type Settings, applySettings } from '../workspace/settings'
import type { CandidateRow, HostVerdict, ImportVerdict, Preview } from './preview-types'

export interface Viewpoint {
  path: string
  source: Preview['source']
  targets: readonly Target[]
  settingsOf: (file: string) => Settings
}

const isLost = ({ outcome }: { outcome: Outcome }): boolean => outcome === 'refused' || outcome === 'dropped'

const masked = (text: string | null | undefined): string | null => (text ? maskSecrets(text) : (text ?? null))

const maskedReport = (report: PackageReport): PackageReport => ({
  ...report,
  name: masked(report.name),
  description: masked(report.description),
  version: masked(report.version) ?? undefined,
})

export function toPreview(judgement: Judgement, viewpoint: Viewpoint): Preview {
  const { path, source } = viewpoint
  const { shape, candidates } = judgement
  const targets =
    shape === 'specialist' ? [...new Set(['open-science' as const, ...viewpoint.targets])] : viewpoint.targets
  const forApp = targets.includes('open-science')
  const root = source === 'archive' ? `${path}!` : path
  const relative = (file: string): string => maskSecrets(relativePath(root, file))
  const diagnostics = shownDiagnostics(judgement, viewpoint, forApp)
  const errorAt = firstErrors(diagnostics)

  const rows = candidates.map((candidate): CandidateRow => {
    const { report, isArchive, instructions = null } = candidate
    const reason = forApp ? candidate.reason : errorAt.get(report.path)
    const outcome = forApp ? report.outcome : reason === undefined ? 'imports' : 'refused'
    return {
      ...maskedReport(report),
      kind: isArchive ? 'archive' : report.kind,
      label: relative(report.path).replace(/!$/, '') || maskSecrets(baseName(path)),
      outcome,
      reason: masked(reason),
      instructions,
    }
  })
  const verdict = verdictOf(rows, diagnostics)
  const byPath = (a: { path: string }, b: { path: string }): number => compareText(a.path, b.path)
  return {
    path,
    root,
    source,
    shape,
    verdict,
    summary: summarize(rows, verdict, diagnostics),
    installable: verdict === 'imports',
    hosts: targets.map((target) => hostVerdict(target, diagnostics)),
    candidates: rows,
    packages: candidates.flatMap(({ report, isArchive }) => (isArchive ? [] : maskedReport(report))),
    budgets: judgement.budgets,
    files: judgement.files.map((file) => ({ path: relative(file.path), size: file.size })).sort(byPath),
    leftOut: judgement.leftOut
      .map((row) => ({ ...row, path: relative(row.path), reason: maskSecrets(row.reason) }))
      .sort(byPath),
    diagnostics,
  }
}

/** Under the settings, except that the reason why the app loses a package is always shown, and as an error. */
function shownDiagnostics(
  { candidates, diagnostics }: Judgement,
  { settingsOf }: Viewpoint,
  forApp: boolean,
): Diagnostic[] {
  const lost = candidates.filter(({ report }) => forApp && isLost(report))
  const reasons = new Set(lost.map(({ reason }) => maskSecrets(reason ?? '')))
  return diagnostics
    .flatMap((diagnostic) => {
      const isReason = candidates.length === 0 || reasons.has(diagnostic.message)
      if (isReason && isError(diagnostic)) return { ...diagnostic, silencedByComment: undefined }
      return applySettings([diagnostic], settingsOf(diagnostic.file)).diagnostics
    })
    .sort(compareDiagnostics)
}

/** For each folder or file, the first error in it. */
function firstErrors(diagnostics: readonly Diagnostic[]): Map<string, string> {
  const errors = new Map<string, string>()
  for (const { file, message } of diagnostics.filter(isError)) {
    for (const path of ancestry(file)) if (!errors.has(path)) errors.set(path, message)
  }
  return errors
}

function verdictOf(rows: readonly CandidateRow[], diagnostics: readonly Diagnostic[]): ImportVerdict {
  const [first] = rows
  if (rows.every(isLost) || (first?.kind === 'specialist' && isLost(first))) return 'refused'
  if (rows.some(isLost)) return 'partial'
  return diagnostics.some(isError) ? 'faulty' : 'imports'
}

function summarize(rows: readonly CandidateRow[], verdict: ImportVerdict, diagnostics: readonly Diagnostic[]): string {
  const [first, ...others] = rows
  const lost = rows.filter(isLost).length
  const but = verdict === 'faulty' ? `, but with ${plural(diagnostics.filter(isError).length, 'error')} to mend` : ''
  const all = rows.length === 2 ? 'Both Skills' : `All ${plural(rows.length, 'Skill')}`
  if (!first) return 'Nothing will import.'
  if (first.kind === 'specialist') {
    if (verdict === 'refused') return 'The Specialist will be refused.'
    const skills = others.length === 1 ? 'Skill' : plural(others.length, 'Skill')
    if (lost > 0)
      return `The Specialist will import, but ${lost < others.length ? `${formatCount(lost)} of ` : ''}its ${skills} will be dropped.`
    return `The Specialist will import${others.length > 0 ? ` with its ${skills}` : ''}${but}.`
  }
  if (verdict === 'refused') return others.length > 0 ? `${all} will be refused.` : 'The Skill will be refused.'
  if (verdict === 'partial')
    return `Only ${formatCount(rows.length - lost)} of ${plural(rows.length, 'Skill')} will import: ${formatCount(lost)} will be refused.`
  if (others.length === 0) return `The Skill will import${first.installsAs ? ` as "${first.installsAs}"` : ''}${but}.`
  const renamed = rows.filter(({ outcome }) => outcome === 'changed').length
  return `${all} will import${renamed > 0 ? `, ${formatCount(renamed)} under another name` : ''}${but}.`
}

function hostVerdict(target: Target, diagnostics: readonly Diagnostic[]): HostVerdict {
  const severities = diagnostics.map(({ hosts, severity }) => (hosts ? hosts[target] : severity))
  const [errors = 0, warnings = 0] = ['error', 'warning'].map((level) => severities.filter((s) => s === level).length)
  return { target, label: capitalize(HOSTS[target].label), errors, warnings, accepts: errors === 0 }
}
