import { nearest } from '../../core/nearest'
import { changeValueFix } from '../../json/fixes'
import { pythonOf } from '../../script/python'
import { topLevelNamesOf } from '../../script/python-names'
import type { TreeFile } from '../../files/tree-file'
import { type HelperRule, faultsOf, helperSample, placeOf } from './subject'

export const helperExport: HelperRule = {
  code: 'helper/export',
  severity: 'error',
  summary: 'A helper exports a name that cannot be called',
  why: "Each name in `exports` must be a function or a class at the top level of the helper's file.",
  example: { bad: helperSample({ exports: ['gap'] }), good: helperSample() },
  *check({ tree, manifest }) {
    for (const { at, path, name, problem } of faultsOf(tree, 'export')) {
      const file = tree.files.get(path)
      const meant = problem === 'absent' && file ? nearest(name, callablesIn(file)) : undefined
      const what =
        problem === 'absent' ? `${path} defines no "${name}"` : `"${name}" in ${path} is not a function or a class`
      yield {
        at: placeOf(manifest, at),
        subject: name,
        message: `${what}, so ${manifest.format.consequence}. ${meant ? `Did you mean "${meant}"?` : 'Define such a function, or remove it from "exports".'}`,
        fixes: meant ? [changeValueFix(manifest.document, at, meant, 'unsafe')] : [],
      }
    }
  },
}

export const callablesIn = (file: TreeFile): string[] =>
  [...topLevelNamesOf(pythonOf(file)).names].flatMap(([name, { kind }]) =>
    kind === 'function' || kind === 'class' ? name : [],
  )
