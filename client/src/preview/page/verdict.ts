import { counted } from '../../shared/wording'
import type { Preview } from '../messages'
import { type Child, type Level, el, icon } from './dom'

const VERDICTS: Record<Preview['verdict'], [Level, string]> = {
  imports: ['pass', 'Ready to import'],
  faulty: ['error', 'Imports, but with errors'],
  partial: ['error', 'Only a part will import'],
  refused: ['error', 'Will be refused'],
}

export const banner = (level: Level, title: string, ...children: Child[]): HTMLElement =>
  el(`div.banner.${level}`, {}, icon(level), el('div.text', {}, el('strong', {}, title), ...children))

export function verdictBanner({ verdict, summary, hosts }: Preview): HTMLElement {
  const chips = hosts.map(({ label, accepts, errors, warnings }) => {
    const text = accepts
      ? `accepts${warnings > 0 ? `, ${counted(warnings, 'warning')}` : ''}`
      : counted(errors, 'error')
    return el('li.host', {}, icon(accepts ? 'pass' : 'error'), label, el('span.note', {}, text))
  })
  return banner(
    ...VERDICTS[verdict],
    el('span', {}, summary),
    el('ul.hosts', { 'aria-label': 'Target hosts' }, ...chips),
  )
}
