import { relativePath } from '../../files/paths'
import { changeValueFix } from '../../json/fixes'
import { causesOf } from '../../open-science/cause'
import { type HelperRule, faultsOf, helperSample, othersWithHelpers, placeOf } from './subject'

export const helperIdTaken: HelperRule = {
  code: 'helper/id-taken',
  severity: 'error',
  summary: 'Two helpers have the same id',
  why: "A helper's id must be unique among all installed Skills, so the Skill's own name is the best choice. An id that another Skill of the workspace or the library has is a warning, because either Skill imports alone. In one bundle, the later Skill is refused.",
  example: { bad: helperSample({ id: 'figure-style' }), good: helperSample() },
  *check(subject) {
    const { tree, manifest, name, causes } = subject
    const certain = faultsOf(tree, 'id')
    const others = othersWithHelpers(subject)
    const isNameFree = manifest.helpers.every(({ id }) => id !== name)
    for (const { index, id } of manifest.helpers) {
      const holder = certain.find(({ at }) => at[1] === index)?.holder
      const other = others.find(({ helpers }) => helpers?.some((helper) => helper.id === id))
      const earlier = causesOf(causes, 'helper-taken').find((cause) => cause.id === id)?.holder
      const sure = holder
        ? `${holder === 'built-in' ? 'A built-in helper' : 'An earlier helper in this file'} has the id "${id}", so ${manifest.format.consequence}`
        : earlier &&
          `The Skill in ${relativePath(tree.root, earlier)} comes earlier in the archive and also has a helper "${id}", so ${manifest.format.consequence}`
      const problem =
        sure ??
        (other &&
          `The Skill in ${relativePath(tree.root, other.path)} also has a helper "${id}", so Open-Science will refuse whichever is imported second`)
      if (!problem) continue
      const path = ['helpers', index, 'id']
      yield {
        at: placeOf(manifest, path),
        subject: id,
        severity: sure ? undefined : 'warning',
        message: `${problem}. Choose another id.`,
        fixes: isNameFree ? [changeValueFix(manifest.document, path, name, 'unsafe')] : [],
      }
    }
  },
}
