import { relativePath } from '../../server/src/files/paths'
import { checkScope, openScope } from '../../server/src/workspace/check'
import { planFixes, writeChange } from '../../server/src/workspace/fix'
import { type Files, type Sandbox, sandbox } from './sandbox'

/** Checks a sandbox with the engine. `faults` has one line for each error and warning: `severity code «marked text»`. */
export function checkBox(box: Sandbox, targets?) {
  const result = checkScope(openScope([box.root], { targets }))
  const diagnostics = result.diagnostics.map((diagnostic) => {
    const file = relativePath(box.root, diagnostic.file)
    const { range } = diagnostic
    const marked =
      range &&
      box
        .text(file)
        .replace(/^\uFEFF/, '')
        .slice(range.start.offset, range.end.offset)
    return { ...diagnostic, file, marked }
  })
  return {
    packages: result.packages,
    diagnostics,
    installs: result.packages.map((found) => found.installsAs),
    faults: diagnostics
      .filter(({ severity }) => severity !== 'info')
      .map(({ severity, code, marked }) => `${severity} ${code}${marked === null ? '' : ` «${marked}»`}`),
  }
}

export const check = (files: Files, targets?) => checkBox(sandbox(files), targets)

/** The sandbox after `check --fix`. */
export function fixed(files: Files, { unsafe = false, targets = undefined } = {}) {
  const box = sandbox(files)
  planFixes(openScope([box.root], { targets }), { unsafe }).changes.forEach(writeChange)
  return box
}
