import MarkdownIt from 'markdown-it'
import { el } from './dom'

const MAX_RENDERED_LENGTH = 200_000

// With HTML off, and links and images made inert, nothing in a package can run, load or navigate.
const renderer = MarkdownIt({ html: false })
const { escapeHtml } = renderer.utils
const { rules } = renderer.renderer
rules.link_open = (tokens, index) =>
  `<span class="address" title="${escapeHtml(String(tokens[index]?.attrGet('href') ?? ''))}">`
rules.link_close = () => '</span>'
rules.image = (tokens, index) => `<span class="note">[image: ${escapeHtml(tokens[index]?.content ?? '')}]</span>`
// The package's headings rank below the page's own.
rules.heading_open = (tokens, index) => `<h4 class="${tokens[index]?.tag}">`
rules.heading_close = () => '</h4>'

export function renderMarkdown(text: string): HTMLElement {
  const element = el('div.markdown')
  element.innerHTML = renderer.render(text.slice(0, MAX_RENDERED_LENGTH))
  if (text.length > MAX_RENDERED_LENGTH) element.append(el('p.note', {}, 'Open the file to read the rest.'))
  return element
}
