import { type Severity, compareText } from '../core/diagnostic'
import { blockersOf } from '../core/gate'
import { refusalFinder, summarize, tellOfBlockers, tellOfHiddenReasons } from '../core/summary'
import { DEFAULT_TARGETS, HOSTS, TARGETS, isJudgedByModel } from '../core/target'
import { isWithin, toEnginePath } from '../files/paths'
import { ALL_RULES } from '../workspace/all-rules'
import type { PackageLocation } from '../workspace/discovery'
import type { Workspace } from '../workspace/workspace'
import { rulePageFile } from './diagnostics'
import type { Feature } from './feature'
import type { PackageSummary, Requests } from './protocol'
import type { Session } from './session'
import { mentionUnfinishedChanges } from './unfinished-changes'

function summariesOf(workspace: Workspace, location: PackageLocation): PackageSummary[] {
  const { packages, diagnostics, found } = workspace.lastResult(location.path) ?? workspace.check(location.path)
  return packages.map((report) => {
    const counts = { error: 0, warning: 0, info: 0 }
    const own = diagnostics.filter(({ file }) => isWithin(report.path, file))
    for (const { severity } of own) counts[severity]++
    const isBlocked = blockersOf(own, 'send').length > 0
    const targets = workspace.targetsOf(location)
    const outcomeApplies = report.kind !== 'skill' || report.owner !== undefined || targets.some(isJudgedByModel)
    const refusing = report.targets?.find((target) => refusalFinder(target, found)(report.path))
    return { ...report, counts, targets, outcomeApplies, isBlocked, refusedBy: refusing && HOSTS[refusing].label }
  })
}

export async function checkAgain(
  session: Session,
): Promise<Omit<Requests['skillwright/checkWorkspace']['result'], 'hiddenHints'>> {
  const { workspace, live } = session
  mentionUnfinishedChanges(session, live.roots)
  live.rescan()
  await live.settled()
  const results = workspace.locations().map(({ path }) => workspace.check(path))
  const reports = results.flatMap((result) => result.packages)
  const diagnostics = [...results.flatMap((result) => result.diagnostics), ...workspace.generalDiagnostics()]
  const judged = { packages: reports, diagnostics, found: results.flatMap((result) => result.found) }
  const count = (wanted: Severity): number => diagnostics.filter(({ severity }) => severity === wanted).length
  return {
    packageCount: reports.length,
    summary: [...summarize(judged), ...tellOfHiddenReasons(judged), ...tellOfBlockers(diagnostics)],
    errors: count('error'),
    warnings: count('warning'),
  }
}

/** What the Packages view and the status bar show. */
export const packages: Feature = {
  register(session) {
    const { workspace, live } = session
    session.onRequest('skillwright/packages', async () => {
      await live.settled()
      const summaries = workspace.locations().flatMap((location) => summariesOf(workspace, location))
      return summaries.sort((a, b) => compareText(a.path, b.path))
    })
    session.onRequest('skillwright/packageAt', ({ path }) => {
      const file = toEnginePath(path)
      const location = workspace.packageAt(file)
      return (location && summariesOf(workspace, location).findLast((summary) => isWithin(summary.path, file))) ?? null
    })
    session.onRequest('skillwright/rules', () =>
      ALL_RULES.map(({ code, summary }) => ({ code, summary, page: rulePageFile(code) })),
    )
    session.onRequest('skillwright/targets', () =>
      TARGETS.map((target) => ({ target, label: HOSTS[target].label, isDefault: DEFAULT_TARGETS.includes(target) })),
    )
  },
}
