import type { Diagnostic } from '../core/diagnostic'
import { blockersOf } from '../core/gate'
import { isLost, summarize } from '../core/summary'
import { APP } from '../core/target'
import { isArchiveName } from '../open-science/listing'
import { hiddenIn, tellOfHidden } from '../shipping/hidden'
import type { Preview } from '../shipping/preview-types'
import { hostVerdict, verdictOf } from '../shipping/to-preview'
import { type ScopeResult, checkScope, openScope } from '../workspace/check'

/** The check of `path`, if that holds templates and no other package. */
export function templatesAt(path: string): ScopeResult | undefined {
  const result = isArchiveName(path) ? undefined : checkScope(openScope([path]))
  return result?.packages.length && result.packages.every(({ kind }) => kind === 'connector') ? result : undefined
}

/** A template is imported as the one file that it is, so its check is its preview. */
export function withTemplates<Shown extends Preview>(empty: Shown, checked: ScopeResult): Shown {
  const { packages, diagnostics } = checked
  const keyOf = ({ file, code, range }: Diagnostic): string => `${file} ${code} ${range?.start.offset}`
  const shown = new Map(diagnostics.map((each) => [keyOf(each), each]))
  const faults = checked.found.map((found) => ({ found, shown: shown.get(keyOf(found)) }))
  const hidden = hiddenIn(faults, empty.hidden.folders)
  const verdict = verdictOf(packages.map(isLost), diagnostics)
  return {
    ...empty,
    packages,
    diagnostics,
    budgets: [],
    verdict,
    installable: verdict === 'imports',
    summary: [...summarize(checked), ...tellOfHidden(hidden)].join(' '),
    hidden,
    blockers: blockersOf(diagnostics, 'send'),
    hosts: [hostVerdict(APP.target, faults)],
  }
}
