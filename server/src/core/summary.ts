import { type Diagnostic, type Severity, isError } from './diagnostic'
import { blockersOf } from './gate'
import type { Outcome, PackageReport } from './package'
import { capitalize, formatCount, listOf, plural, quotePath } from './phrases'
import { APP, HOSTS, type Host, TARGETS, type Target, isJudgedByModel } from './target'

/** A package, or a nested archive that yields none. */
export type Summarized = Pick<PackageReport, 'path' | 'installsAs' | 'outcome' | 'cause' | 'owner' | 'targets'> & {
  kind: PackageReport['kind'] | 'archive'
}

export interface Judged {
  packages: readonly Summarized[]
  /** The faults that are shown, at the levels that the settings give them. */
  diagnostics: readonly Diagnostic[]
  /** All of them, as their rules found them. */
  found: readonly Diagnostic[]
}

const NOUNS = { skill: 'Skill', specialist: 'Specialist', connector: 'Connector', archive: 'inner archive' } as const

export const isLost = ({ outcome }: { outcome: Outcome }): boolean => outcome === 'refused' || outcome === 'dropped'

const isMeantFor = (target: Target, { targets }: Summarized): boolean =>
  targets?.includes(target) ?? target === APP.target

/** The hosts that some of these packages are meant for, each with its packages. */
const hostsOf = (packages: readonly Summarized[]): (Host & { meant: Summarized[] })[] =>
  TARGETS.flatMap((target) => {
    const meant = packages.filter((each) => isMeantFor(target, each))
    return meant.length > 0 ? { ...HOSTS[target], meant } : []
  })

/** `path` and all that holds it, archives too. */
const holdersOf = (path: string): string[] => [...path.matchAll(/[!/]|$/g)].map(({ index }) => path.slice(0, index))

/** Finds the first of some faults that concerns a package: one in its files, or one of the archive that holds it. */
export function faultFinder(faults: readonly Diagnostic[]): (path: string) => Diagnostic | undefined {
  const [within, at] = [new Map<string, Diagnostic>(), new Map<string, Diagnostic>()]
  for (const fault of faults.toReversed()) {
    at.set(fault.file, fault)
    for (const holder of holdersOf(fault.submittedWith ?? fault.file)) within.set(holder, fault)
  }
  return (path) =>
    within.get(path.replace(/!$/, '')) ?? at.get(holdersOf(path).find((holder) => at.has(holder)) ?? path)
}

export const severityFor = (target: Target, { hosts, severity }: Diagnostic): Severity | undefined =>
  hosts ? hosts[target] : severity

const errorsFor = (target: Target, diagnostics: readonly Diagnostic[]): Diagnostic[] =>
  diagnostics.filter((diagnostic) => severityFor(target, diagnostic) === 'error')

/** These families are about what Skillwright packs and whether it will work, and no host refuses a Skill for them. */
const NEVER_REFUSED = /^(?:files|path|script|requirements|advice)\//

/** Whether a rule can be another host's reason to refuse. Such a rule must run for a true verdict, even if it is off. */
export const decidesForAnyHost = (code: string): boolean => !NEVER_REFUSED.test(code)

/**
 * Whether a fault makes a host without a model refuse its package. Ask it of the fault as it was found, since no setting,
 * baseline or `--rule` changes what a host does.
 */
export const isRefusalOf = (target: Target, found: Diagnostic): boolean =>
  !isJudgedByModel(target) &&
  severityFor(target, found) === 'error' &&
  !found.unfinished &&
  decidesForAnyHost(found.code)

export const refusalFinder = (target: Target, found: readonly Diagnostic[]): ReturnType<typeof faultFinder> =>
  faultFinder(found.filter((fault) => isRefusalOf(target, fault)))

/** What each chosen host will do with these packages, a sentence for each. Every summary is worded here. */
export function summarize({ packages, diagnostics, found }: Judged): string[] {
  if (packages.length === 0) return ['Nothing will import.']
  const chosen = hostsOf(packages)
  return chosen.map((host) => {
    const errors = errorsFor(host.target, diagnostics)
    const but = errors.length > 0 ? `, but with ${plural(errors.length, 'error')} to mend` : ''
    const scope = scopeOf(host, packages)
    if (!host.judgedByModel) return scope + forOtherHost(host, host.meant, found, but)
    const sentence = forApp(host.meant, but)
    return chosen.length > 1 ? `${scope}In ${host.label}, ${sentence}.` : `${capitalize(sentence)}.`
  })
}

/** A sentence, where a summary is about the app although the user chose only other hosts. */
export const tellOfUnchosenApp = (chosen: readonly Target[], judged: readonly Target[]): string[] =>
  judged.length > 0 && !chosen.some((target) => judged.includes(target))
    ? [`Only ${APP.label} takes a Specialist's archive, so this is its answer.`]
    : []

/** Where Skills have different targets, a sentence that says which of them the next one is about. */
function scopeOf({ target, label }: Host, packages: readonly Summarized[]): string {
  const skills = packages.filter(({ kind }) => kind === 'skill')
  const [first, ...others] = skills.filter((each) => isMeantFor(target, each))
  const answers = new Set(skills.flatMap((each) => (each.owner === undefined ? isMeantFor(target, each) : [])))
  if (!first || answers.size < 2) return ''
  const which =
    others.length > 0 ? `${formatCount(others.length + 1)} are` : `${quotePath(first.path.replace(/^.*\//, ''))} is`
  return `Of the ${plural(skills.length, 'Skill')}, only ${which} meant for ${label}. `
}

/** A sentence, where a host will not take some package and none of its errors is shown at any level. */
export function tellOfHiddenReasons(
  { packages, diagnostics, found }: Judged,
  culprit = 'a setting or a comment',
): string[] {
  const shown = new Set(diagnostics.map(({ code, file }) => `${code} ${file}`))
  const told = [...diagnostics, ...found.filter(({ code, file }) => shown.has(`${code} ${file}`))]
  const isHidden = hostsOf(packages).some(({ target, meant }) => {
    const [refusalIn, reasonIn] = [refusalFinder(target, found), faultFinder(errorsFor(target, told))]
    const isRefused = (each: Summarized): boolean =>
      isJudgedByModel(target) ? isLost(each) && each.cause !== 'owner-refused' : !!refusalIn(each.path)
    return meant.some((each) => isRefused(each) && !reasonIn(each.path))
  })
  return isHidden ? [`The reason is not shown, because ${culprit} hides that error.`] : []
}

/** A sentence, where faults that are no errors still keep their packages from being written. */
export function tellOfBlockers(diagnostics: readonly Diagnostic[]): string[] {
  const { length } = blockersOf(diagnostics, 'send').filter((each) => !isError(each))
  return length > 0 ? [`${plural(length, 'warning')} must be mended before you can package or share this work.`] : []
}

/** Such as "3 Skills", "all 3 Skills" or "both packages (1 Skill and 1 Specialist)". */
function counted(packages: readonly Summarized[], all?: 'all'): string {
  const kinds = Object.entries(NOUNS).flatMap(([kind, noun]) => {
    const count = packages.filter((each) => each.kind === kind).length
    return count > 0 ? { count, noun } : []
  })
  const noun = kinds.length === 1 && kinds[0] ? kinds[0].noun : 'package'
  const parts = kinds.length > 1 ? ` (${listOf(kinds.map(({ count, noun }) => plural(count, noun)))})` : ''
  if (all && packages.length === 2) return `both ${noun}s${parts}`
  return `${all ? 'all ' : ''}${plural(packages.length, noun)}${parts}`
}

function forApp(packages: readonly Summarized[], but: string): string {
  const [first, ...others] = packages
  if (first?.kind === 'specialist' && others.every(({ owner }) => owner === first.path))
    return forSpecialist(first, others, but)
  if (first && others.length === 0) {
    const subject = `the ${NOUNS[first.kind]} will`
    return isLost(first)
      ? `${subject} be ${first.outcome}`
      : `${subject} import${first.installsAs ? ` as "${first.installsAs}"` : ''}${but}`
  }
  const count = (outcome: Outcome): number => packages.filter((each) => each.outcome === outcome).length
  const [all, whole] = [counted(packages, 'all'), counted(packages)]
  const renamed = count('changed') > 0 ? `, ${formatCount(count('changed'))} under another name` : ''
  const imported = count('imports') + count('changed')
  if (imported === packages.length) return `${all} will import${renamed}${but}`
  if (count('refused') === packages.length) return `${all} will be refused`
  const losses = (['refused', 'dropped'] as const).flatMap((loss) =>
    count(loss) > 0 ? `${formatCount(count(loss))} will be ${loss}` : [],
  )
  return `only ${formatCount(imported)} of ${whole} will import${renamed}: ${listOf(losses)}`
}

function forSpecialist(specialist: Summarized, skills: readonly Summarized[], but: string): string {
  const its = `its ${skills.length === 1 ? 'Skill' : plural(skills.length, 'Skill')}`
  const lost = skills.filter(isLost).length
  if (isLost(specialist)) return `the Specialist will be refused${skills.length > 0 ? `, and ${its} with it` : ''}`
  if (lost === 0) return `the Specialist will import${skills.length > 0 ? ` with ${its}` : ''}${but}`
  return `the Specialist will import, but ${lost < skills.length ? `${formatCount(lost)} of ` : ''}${its} will be dropped`
}

function forOtherHost(
  { target, label, condition }: Host,
  packages: readonly Summarized[],
  found: readonly Diagnostic[],
  but: string,
): string {
  const refusalIn = refusalFinder(target, found)
  const stopIn = faultFinder(errorsFor(target, found).filter(({ unfinished }) => unfinished))
  const taken = packages.filter(({ path }) => !refusalIn(path) && !stopIn(path))
  const unsure = packages.filter(({ path }) => !refusalIn(path) && stopIn(path))
  if (unsure.length === packages.length)
    return `${capitalize(theWhole(unsure))} could not be fully checked for ${label}.`

  const conditionIn = faultFinder(found.filter((fault) => fault.code === condition?.rule && severityFor(target, fault)))
  const count = taken.filter(({ path }) => conditionIn(path)).length
  const which = packages.length === 1 ? 'It needs' : `${formatCount(count)} of those ${count === 1 ? 'needs' : 'need'}`
  const surely = `is sure to take ${formatCount(taken.length)} of ${counted(packages)}`
  return [
    `${capitalize(label)} ${unsure.length > 0 ? surely : whatItTakes(taken.length, packages, but)}.`,
    ...(count > 0 ? [`${which} ${condition?.needs} first.`] : []),
    ...(unsure.length > 0 ? [`Of the rest, ${formatCount(unsure.length)} could not be fully checked.`] : []),
  ].join(' ')
}

function theWhole(packages: readonly Summarized[]): string {
  const [first, second] = packages
  return first && !second ? `the ${NOUNS[first.kind]}` : counted(packages, 'all')
}

function whatItTakes(count: number, packages: readonly Summarized[], but: string): string {
  if (count === packages.length) return `will take ${theWhole(packages)}${but}`
  if (packages.length === 1) return `will not take ${theWhole(packages)} as it is`
  const part = count > 0 ? `only ${formatCount(count)} of` : packages.length === 2 ? 'neither of the' : 'none of the'
  return `will take ${part} ${counted(packages)} as they are`
}
