import type { Diagnostic, Severity } from './diagnostic'
import type { Outcome, PackageReport } from './package'
import { capitalize, formatCount, listOf, plural } from './phrases'
import { APP, HOSTS, TARGETS, type Target } from './target'

/** A package, or a nested archive that yields none. */
export type Summarized = Pick<PackageReport, 'path' | 'installsAs' | 'outcome' | 'owner' | 'targets'> & {
  kind: PackageReport['kind'] | 'archive'
}

const NOUNS = { skill: 'Skill', specialist: 'Specialist', connector: 'Connector', archive: 'inner archive' } as const

export const isLost = ({ outcome }: { outcome: Outcome }): boolean => outcome === 'refused' || outcome === 'dropped'

const isMeantFor = (target: Target, { targets }: Summarized): boolean =>
  targets?.includes(target) ?? target === APP.target

/** `path` and all that holds it, archives too. */
const holdersOf = (path: string): string[] => [...path.matchAll(/[!/]|$/g)].map(({ index }) => path.slice(0, index))

/** Finds the first of some faults that concerns a package: one in its files, or one of the archive that holds it. */
export function faultFinder(faults: readonly Diagnostic[]): (path: string) => Diagnostic | undefined {
  const [within, at] = [new Map<string, Diagnostic>(), new Map<string, Diagnostic>()]
  for (const fault of faults.toReversed()) {
    at.set(fault.file, fault)
    for (const holder of holdersOf(fault.file)) within.set(holder, fault)
  }
  return (path) =>
    within.get(path.replace(/!$/, '')) ?? at.get(holdersOf(path).find((holder) => at.has(holder)) ?? path)
}

export const severityFor = (target: Target, { hosts, severity }: Diagnostic): Severity | undefined =>
  hosts ? hosts[target] : severity

/** What each chosen host will do with these packages, a sentence for each. Every summary is worded here. */
export function summarize(packages: readonly Summarized[], diagnostics: readonly Diagnostic[]): string[] {
  if (packages.length === 0) return ['Nothing will import.']
  const hosts = TARGETS.map((target) => ({
    ...HOSTS[target],
    meant: packages.filter((each) => isMeantFor(target, each)),
  }))
  const chosen = hosts.filter(({ meant }) => meant.length > 0)
  return chosen.map(({ target, label, judgedByModel, exceptionRule, meant }) => {
    const errors = diagnostics.filter((diagnostic) => severityFor(target, diagnostic) === 'error')
    if (!judgedByModel) {
      const errorIn = faultFinder(errors)
      const exceptionIn = faultFinder(diagnostics.filter(({ code }) => code === exceptionRule))
      const count = meant.filter(({ path }) => !errorIn(path) && exceptionIn(path)).length
      const which = meant.length === 1 ? 'It needs' : `${formatCount(count)} of those ${count === 1 ? 'needs' : 'need'}`
      const proviso = count > 0 ? ` ${which} a maintainer's exception first.` : ''
      return forOtherHost(capitalize(label), meant, errorIn) + proviso
    }
    const sentence = forApp(meant, errors.length > 0 ? `, but with ${plural(errors.length, 'error')} to mend` : '')
    return chosen.length > 1 ? `In ${label}, ${sentence}.` : `${capitalize(sentence)}.`
  })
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

function forOtherHost(label: string, packages: readonly Summarized[], errorIn: (path: string) => unknown): string {
  const taken = packages.filter(({ path }) => !errorIn(path)).length
  const [first, second] = packages
  if (first && !second)
    return taken === 1
      ? `${label} will take the ${NOUNS[first.kind]}.`
      : `${label} will not take the ${NOUNS[first.kind]} as it is.`
  if (taken === packages.length) return `${label} will take ${counted(packages, 'all')}.`
  return `${label} will take ${taken === 0 ? 'none of the' : `only ${formatCount(taken)} of`} ${counted(packages)} as they are.`
}
