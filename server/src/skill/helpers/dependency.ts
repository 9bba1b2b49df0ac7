import { nearest } from '../../core/nearest'
import { changeValueFix } from '../../json/fixes'
import { cycleThrough, helperIdentitiesOf } from '../../open-science/helpers/manifest'
import { BUILT_IN_HELPERS } from '../../open-science/helpers/sandbox'
import { type HelperRule, faultsOf, helperSample, othersWithHelpers, placeOf } from './subject'

const circleOf = (ids: string[]): string => `These helpers need each other in a circle (${ids.join(' → ')})`

export const helperDependencyCycle: HelperRule = {
  code: 'helper/dependency-cycle',
  severity: 'error',
  summary: 'Helpers depend on each other in a circle',
  why: 'Open-Science loads what a helper depends on before the helper, so in a circle none of them can be loaded first. A circle through other Skills of the workspace is a warning, because the receiver may have other versions of them.',
  example: { bad: helperSample({ dependencies: ['audit'] }), good: helperSample({ dependencies: [] }) },
  *check(subject) {
    const { tree, manifest } = subject
    const remedy = 'Remove one of the dependencies.'
    const [own] = faultsOf(tree, 'cycle')
    if (own) {
      yield {
        at: placeOf(manifest, own.at),
        message: `${circleOf(own.ids)}, so ${manifest.format.consequence}. ${remedy}`,
      }
      return
    }
    const all = [
      ...othersWithHelpers(subject).flatMap(({ helpers = [] }) => helpers),
      ...(helperIdentitiesOf(tree) ?? []),
    ]
    for (const { index, id, dependencies } of manifest.helpers) {
      for (const [place, dependency] of dependencies.entries()) {
        const ids = id && dependency && cycleThrough(id, dependency, all)
        if (!ids) continue
        const message = `${circleOf(ids)}, so none of their Skills can be imported first. ${remedy}`
        yield { at: placeOf(manifest, ['helpers', index, 'dependencies', place]), severity: 'warning', message }
        return
      }
    }
  },
}

export const helperDependencyUnknown: HelperRule = {
  code: 'helper/dependency-unknown',
  severity: 'warning',
  summary: 'A helper depends on one that no known Skill has',
  why: '`dependencies` lists the ids of other helpers, and not Python packages. Open-Science refuses the Skill until each of them is installed.',
  example: { bad: helperSample({ dependencies: ['pandas'] }), good: helperSample({ dependencies: ['figure-style'] }) },
  *check(subject) {
    const { manifest, catalog } = subject
    if (!catalog.complete) return
    const helpers = [...manifest.helpers, ...othersWithHelpers(subject).flatMap(({ helpers = [] }) => helpers)]
    const known = new Set([...BUILT_IN_HELPERS, ...helpers.flatMap(({ id }) => id ?? [])])
    for (const { index, id, dependencies } of manifest.helpers) {
      for (const [place, dependency] of dependencies.entries()) {
        if (dependency === null || known.has(dependency)) continue
        const path = ['helpers', index, 'dependencies', place]
        const meant = nearest(
          dependency,
          [...known].filter((other) => other !== id),
        )
        yield {
          at: placeOf(manifest, path),
          subject: dependency,
          message: `No known Skill has a helper "${dependency}", so ${manifest.format.consequence} unless whoever imports it has one installed. ${meant ? `Did you mean "${meant}"?` : 'This list is for other helpers, and not for Python packages.'}`,
          fixes: meant ? [changeValueFix(manifest.document, path, meant, 'unsafe')] : [],
        }
      }
    }
  },
}
