import { type Diagnostic, isError } from '../core/diagnostic'
import { groupBy } from '../core/group-by'
import { lazy } from '../core/lazy'
import type { CheckContext, HelperHolder, PackageReport } from '../core/package'
import { runRules } from '../core/rule'
import { type Target, hostsOfSpecialist, isJudgedByModel, isMarketplace, withApp } from '../core/target'
import { type FileTree, OMISSION_REASONS, treeOf } from '../files/file-tree'
import { baseName, isWithin } from '../files/paths'
import { secretLeftBehind } from '../files/rules/secret'
import { withSkillMarketplace, withSpecialistMarketplace } from '../marketplace/check-offered'
import { type Candidate, type Dropped, type Forecast, decisiveCause, outcomeOf } from '../open-science/candidate'
import type { Cause } from '../open-science/cause'
import { helperIdentitiesOf } from '../open-science/helpers/manifest'
import { fieldOf } from '../open-science/skill-document'
import { importedName } from '../open-science/skill-name'
import { checkSkill } from '../skill/check-skill'
import { type Skill, readSkill } from '../skill/skill'
import { checkSpecialist } from '../specialist/check-specialist'
import { readSpecialist } from '../specialist/specialist'
import { explanationOf } from './explanations'
import type { Judgement, LeftOut } from './judgement'
import { describeEntryFault } from './rules/telling'
import { reasonFor, tellCauses } from './tell-causes'
import { unreadFor } from './unread'

interface Checked {
  candidate: Candidate
  diagnostics: Diagnostic[]
  version?: string
  onDisk?: boolean
}

/**
 * Runs the rules on each candidate of a forecast, and puts its causes into words. It yields after each candidate.
 * `staysInFolder` is for `check`, where other hosts see the Skill's folder on disk and not the one in its archive.
 */
export function* judging(forecast: Forecast, chosen: CheckContext, staysInFolder = false): Generator<void, Judgement> {
  // No other host takes a Specialist's archive, but it may read an included Skill where that lies on disk.
  const ofSpecialist = staysInFolder ? withApp(chosen.targets) : hostsOfSpecialist(chosen.targets)
  const context = forecast.candidates[0]?.kind === 'specialist' ? { ...chosen, targets: ofSpecialist } : chosen
  const checked: Checked[] = []
  const companion = companionsIn(forecast)
  const helpersBeside = lazy(() => withHelpersOf(forecast, chosen.helpersBeside?.() ?? []))
  const otherHosts = context.targets.filter((target) => !isJudgedByModel(target))
  for (const found of forecast.candidates) {
    const candidate = found.isPassedOver && otherHosts.length === 0 ? { ...found, tree: undefined } : found
    const tree = candidate.tree?.()
    const isSpecialist = candidate.kind === 'specialist'
    if (!tree) checked.push({ candidate, diagnostics: [] })
    else
      checked.push(
        isSpecialist
          ? asSpecialist(candidate, tree, forecast, context)
          : asSkill(
              candidate,
              tree,
              { ...context, targets: targetsFor(candidate, context), helpersBeside },
              { staysInFolder, companion },
            ),
      )
    yield
  }

  // A folder's own rules can mark the file and offer a fix, so archive rules report only the remaining causes.
  const untold = checked.flatMap(({ candidate, diagnostics, onDisk }) =>
    candidate.causes.flatMap((cause) => (onDisk && explanationOf(cause, diagnostics) ? [] : { cause, of: candidate })),
  )
  const told = tellCauses([...untold, ...forecast.causes.map((cause) => ({ cause }))], context.targets)
  const isHeard = ({ hosts }: Diagnostic): boolean => !hosts || context.targets.some((target) => hosts[target])

  function explain({ candidate, diagnostics }: Checked, cause: Cause): { reason?: string; explanation?: Diagnostic } {
    if (cause.kind === 'owner-refused') return { reason: 'This Skill goes in only if its Specialist does.' }
    const ofArchive = told.get(cause)
    if (ofArchive) return { explanation: ofArchive.diagnostic, reason: reasonFor(cause, ofArchive) }
    const ofOwner = candidate.owner === undefined ? [] : (checked[0]?.diagnostics ?? [])
    const own = [...diagnostics, ...ofOwner.filter(({ file }) => isWithin(candidate.path, file))]
    const explanation = explanationOf(cause, own) ?? own.find(isError)
    return { explanation, reason: explanation?.message }
  }

  return {
    candidates: checked.map((each) => {
      const { kind, path, causes, files, isNested, tree = () => treeOf(path, []) } = each.candidate
      const cause = decisiveCause(each.candidate)
      return {
        report: reportOf(each, context),
        causes,
        tree,
        files,
        isNested,
        isArchive: kind === 'archive',
        ...(cause && explain(each, cause)),
      }
    }),
    diagnostics: [
      ...checked.flatMap(({ diagnostics }) => diagnostics),
      ...checked.flatMap(({ candidate, onDisk }) => (onDisk ? [] : unreadFor(otherHosts, candidate))),
      ...[...new Set([...told.values()].map(({ diagnostic }) => diagnostic))].filter(isHeard),
      ...forecast.unowned.flatMap((tree) => runRules([secretLeftBehind], tree, tree.root)),
    ],
    budgets: forecast.budgets,
    leftOut: toLeftOut(
      forecast.dropped.filter(({ why }) => why !== 'out-of-reach' || context.targets.some(isJudgedByModel)),
    ),
  }
}

/** The marketplace does not check a Specialist's Skills one by one. */
function targetsFor({ kind, owner }: Candidate, { targets }: CheckContext): readonly Target[] {
  if (kind === 'specialist') return hostsOfSpecialist(targets)
  return owner === undefined ? targets : targets.filter((target) => !isMarketplace(target))
}

function companionsIn({ candidates }: Forecast): Skill['companion'] {
  const byName = lazy(() => groupBy(candidates, ({ kind, installsAs }) => kind === 'skill' && installsAs))
  return (name) => byName().get(name)?.[0]?.tree?.()
}

/** A Skill of the forecast takes the place of a known one of its name. */
function withHelpersOf({ candidates }: Forecast, known: readonly HelperHolder[]): HelperHolder[] {
  const arriving = candidates.flatMap(({ kind, name, path, tree, installsAs }) =>
    kind === 'skill' && name !== null && installsAs !== null && tree
      ? { name, path, helpers: helperIdentitiesOf(tree()) }
      : [],
  )
  const replaced = new Set(arriving.map(({ name }) => importedName(name)))
  return [...known.filter(({ name }) => !replaced.has(importedName(name))), ...arriving]
}

function asSkill(
  candidate: Candidate,
  tree: FileTree,
  context: CheckContext,
  { staysInFolder, companion }: Pick<Skill, 'companion'> & { staysInFolder: boolean },
): Checked {
  const placement = candidate.owner !== undefined ? 'bundled' : tree.onDisk ? 'folder' : 'archive'
  const read = readSkill(tree, placement)
  if (!read) return { candidate, diagnostics: [] }
  const folder = baseName(candidate.root)
  const folderName = staysInFolder ? read.folderName : folder === '' || isNumbered(candidate, tree) ? null : folder
  const skill = { ...read, folderName, companion }
  const version = fieldOf(skill.document, 'version')
  const diagnostics = withSkillMarketplace(checkSkill(skill, candidate, context), skill, context)
  return { candidate, diagnostics, version, onDisk: tree.onDisk }
}

/** Whether a Skill's folder in an archive is numbered because two Skills share a name. That is not a further fault. */
function isNumbered({ root, name, owner, causes }: Candidate, { onDisk }: FileTree): boolean {
  const folder = baseName(root)
  const stem = /^(.+)-\d+$/.exec(folder)?.[1]
  if (stem === undefined || folder === name || owner !== undefined) return false
  // Skillwright itself names the folders of a planned archive.
  return onDisk || (!!name?.startsWith(stem) && causes.some(({ kind }) => kind === 'name-taken'))
}

function asSpecialist(candidate: Candidate, tree: FileTree, { candidates }: Forecast, context: CheckContext): Checked {
  const specialist = readSpecialist(tree)
  const found = checkSpecialist({
    ...specialist,
    ...context,
    causes: candidate.causes,
    skills: candidates.slice(1),
  })
  const diagnostics = withSpecialistMarketplace(found, specialist, context)
  return { candidate, diagnostics, version: specialist.version ?? undefined, onDisk: tree.onDisk }
}

function reportOf({ candidate, version }: Checked, context: CheckContext): PackageReport {
  const { path, file, name, description, installsAs, owner, fileCount, size } = candidate
  const kind = candidate.kind === 'specialist' ? 'specialist' : 'skill'
  const [outcome, cause] = [outcomeOf(candidate), decisiveCause(candidate)?.kind]
  const verdict = { name, description, installsAs, outcome, cause }
  return {
    kind,
    path,
    file,
    ...verdict,
    owner,
    version,
    targets: targetsFor(candidate, context),
    fileCount,
    size,
  }
}

const DROPPED = {
  ...OMISSION_REASONS,
  outside: 'it lies outside every Skill',
  'out-of-reach': 'it belongs to a Skill that Open-Science will not find',
}

function toLeftOut(dropped: readonly Dropped[]): LeftOut[] {
  // Thousands of entries may share one fault.
  const reasons = new Map<Dropped['why'], string>()
  return dropped.map(({ name, path, isFolder, why }) => {
    const reason = reasons.get(why) ?? (typeof why === 'string' ? DROPPED[why] : `it ${describeEntryFault(why, name)}`)
    reasons.set(why, reason)
    return { path, isFolder, reason }
  })
}
