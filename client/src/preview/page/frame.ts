// The parts that every page has: a header, a banner with its state, and the drawing of them.
import { lastSegment } from '../../shared/wording'
import { type Child, type Level, el, icon } from './dom'

export function header(title: string, kind: string, ...actions: Child[]): HTMLElement {
  const note = [kind, title.includes('/') && title].filter(Boolean).join(' · ')
  const text = el('div.text', {}, el('h1', {}, lastSegment(title)), el('span.note', {}, note))
  return el('header', {}, text, el('div.actions', {}, ...actions))
}

export const banner = (level: Level, title: string, ...children: Child[]): HTMLElement =>
  el(`div.banner.${level}`, {}, icon(level), el('div.text', {}, el('strong', {}, title), ...children))

/** Draws the page anew. The focus stays on the same control, and a screen reader hears a new headline. */
export function show(...parts: Child[]): void {
  const focused = document.hasFocus() ? document.activeElement?.getAttribute('data-key') : undefined
  document.querySelector('main')?.replaceWith(el('main', {}, ...parts))
  if (focused)
    document.querySelector<HTMLElement>(`[data-key="${CSS.escape(focused)}"]`)?.focus({ preventScroll: true })
  const announcer = document.querySelector('#announcer')
  const headline = document.querySelector('.banner strong')?.textContent ?? ''
  if (announcer && announcer.textContent !== headline) announcer.textContent = headline
}
