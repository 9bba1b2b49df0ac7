import type { FromPage } from '../messages'

export type Child = Node | string | false | null | undefined
type Attributes = Record<string, string | boolean | undefined>

const editor = acquireVsCodeApi()

export const post = (message: unknown): void => editor.postMessage(message)

export const send: (message: FromPage) => void = post

/** Control characters and those that reorder text could disguise a name, so they show as their code. */
const revealed = (text: string): string =>
  text.replace(
    /[^\P{Cc}\n\r\t]|[\u202a-\u202e\u2066-\u2069]/gu,
    (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`,
  )

/** Makes an element from `tag.class.class`. A string child is always text, never markup. */
export function el(selector: string, attributes: Attributes = {}, ...children: Child[]): HTMLElement {
  const [tag = 'div', ...classes] = selector.split('.')
  const element = document.createElement(tag)
  element.classList.add(...classes)
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined && value !== false) element.setAttribute(name, value === true ? '' : value)
  }
  for (const child of children) if (child) element.append(typeof child === 'string' ? revealed(child) : child)
  return element
}

/** `key` lets the focus find the same control after the page is drawn again. */
export function button(style: string, key: string, onClick: () => void, ...children: Child[]): HTMLButtonElement {
  const element = el(`button.${style}`, { type: 'button', 'data-key': key }, ...children) as HTMLButtonElement
  element.addEventListener('click', onClick)
  return element
}

export const section = (id: string, title: string, note: Child, ...children: Child[]): HTMLElement =>
  el(
    'section',
    { id, 'aria-labelledby': `${id}-title` },
    el('h2', { id: `${id}-title` }, title, ' ', el('span.note', {}, note)),
    ...children,
  )

export type Level = 'pass' | 'warning' | 'error' | 'info'

const SIGNS: Record<Level, [sign: string, label: string]> = {
  pass: ['✓', 'Good'],
  warning: ['!', 'Warning'],
  error: ['✕', 'Error'],
  info: ['i', 'Note'],
}

/** Each level has its own shape, so that colour is never the only sign. */
export const icon = (level: Level): HTMLElement =>
  el(`span.icon.${level}`, { role: 'img', 'aria-label': SIGNS[level][1] }, SIGNS[level][0])

export function bar(fraction: number, attributes: Attributes = { 'aria-hidden': 'true' }): HTMLElement {
  const fill = el('span.fill')
  fill.style.width = fraction > 0 ? `max(2px, ${Math.min(fraction, 1) * 100}%)` : '0'
  return el('span.bar', attributes, fill)
}
