import { counted } from '../../shared/wording'
import type { Preview } from '../messages'
import { type Level, el, icon } from './dom'
import { banner } from './frame'
import { problemRow } from './problems'

const VERDICTS: Record<Preview['verdict'], [Level, string]> = {
  imports: ['pass', 'Ready to import'],
  faulty: ['error', 'Imports, but with errors'],
  partial: ['error', 'Only a part will import'],
  refused: ['error', 'Will be refused'],
}

const BLOCKED: Record<Preview['source'], [Level, string]> = {
  folder: ['error', 'Not ready to package'],
  archive: ['error', 'Imports, but should not be shared'],
}

const MAX_BLOCKERS_SHOWN = 2

function headlineOf({ verdict, blockers, hosts, source, inspection }: Preview): [Level, string] {
  if (verdict === 'faulty' && blockers.every(({ unfinished }) => unfinished)) return ['error', 'Not fully checked']
  if (verdict !== 'imports') return VERDICTS[verdict]
  if (blockers.length > 0) return BLOCKED[source]
  if (!hosts.every(({ accepts }) => accepts)) return ['warning', 'A chosen host will not take it']
  const hasSignals = inspection?.packages.some(({ signals }) => signals.length > 0)
  return hasSignals ? ['warning', 'Imports, but read the flagged lines first'] : VERDICTS.imports
}

export function verdictBanner(preview: Preview): HTMLElement {
  const { summary, hosts, blockers, root } = preview
  const chips = hosts.map(({ label, accepts, errors, warnings }) => {
    const text = accepts
      ? `accepts${warnings > 0 ? `, ${counted(warnings, 'warning')}` : ''}`
      : counted(errors, 'error')
    return el('li.host', {}, icon(accepts ? 'pass' : 'error'), label, el('span.note', {}, text))
  })
  const shown = blockers.slice(0, MAX_BLOCKERS_SHOWN).map((blocker) => problemRow(blocker, root, 'first'))
  const more = blockers.length - shown.length
  return banner(
    ...headlineOf(preview),
    el('span', {}, summary),
    shown.length > 0 && el('ul.rows', { 'aria-label': 'What stands in the way' }, ...shown),
    more > 0 && el('span.note', {}, `See ${more} more under Problems.`),
    el('ul.hosts', { 'aria-label': 'Target hosts' }, ...chips),
  )
}

export const isAllClear = (preview: Preview): boolean => headlineOf(preview)[0] === 'pass'
