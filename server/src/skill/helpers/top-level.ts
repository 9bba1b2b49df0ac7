import { listOf } from '../../core/phrases'
import { sourceOf } from '../../files/file-tree'
import type { LoadFault } from '../../open-science/helpers/loading'
import { ALLOWED_BUILT_INS, ALLOWED_MODULES } from '../../open-science/helpers/sandbox'
import { type HelperRule, KERNEL, faultsOf, helperSample } from './subject'

export const helperTopLevel: HelperRule = {
  code: 'helper/top-level',
  severity: 'error',
  summary: "A helper's top level uses something that Open-Science does not allow there",
  why: `Open-Science runs the top level of a helper's file when it imports the Skill. There, the only modules are ${listOf([...ALLOWED_MODULES])}, without their submodules. The only built-ins are ${listOf([...ALLOWED_BUILT_INS])}. A function that the agent calls later may use anything. Skillwright runs nothing, and checks only code that is sure to run.`,
  example: {
    bad: helperSample({}, `import pandas\n\n${KERNEL}`),
    good: helperSample({}, 'def gaps(path):\n    import pandas\n    return pandas.read_csv(path).isna().sum()\n'),
  },
  *check({ tree, manifest }) {
    for (const { path, fault } of faultsOf(tree, 'load')) {
      const source = sourceOf(tree, path)
      if (source)
        yield { at: source.at(fault), subject: fault.name, message: messageOf(fault, manifest.format.consequence) }
    }
  },
}

function messageOf({ kind, name, within, uselessGuard }: LoadFault, consequence: string): string {
  const what = kind === 'import' ? `"${name}" cannot be imported` : `"${name}" does not exist`
  const guard = uselessGuard ? ` The "try" does not help, because "${uselessGuard}" does not exist there either.` : ''
  return `${what} while a helper loads, so ${consequence}.${guard} ${remedyOf(kind, name, within)}`
}

function remedyOf(kind: LoadFault['kind'], name: string, within: string | undefined): string {
  if (within) return `The top level calls "${within}". Call it from another function instead.`
  if (name === '__future__') return 'Remove this import.'
  return kind === 'import' ? 'Import it inside the functions that use it.' : 'Use it only inside a function.'
}
