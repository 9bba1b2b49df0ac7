import { button, el } from './dom'

interface LongList<Row> {
  /** Plural, and unique on the page. */
  noun: string
  rows: readonly Row[]
  /** How many rows show at first. */
  first: number
  render: (row: Row) => HTMLElement
  textOf: (row: Row) => string
}

const STEP = 200

/** Kept apart from the elements, which are made anew whenever the package changes. */
const views = new Map<string, { filter: string; shown: number }>()

/** Draws only the first rows, with a filter and a button for more, so that thousands cost nothing. */
export function longList<Row>({ noun, rows, first, render, textOf }: LongList<Row>): HTMLElement {
  const view = views.get(noun) ?? { filter: '', shown: first }
  views.set(noun, view)
  const list = el('ul.rows')
  const footer = el('p.more')

  function draw(): void {
    const filter = view.filter.trim().toLowerCase()
    const matches = filter === '' ? rows : rows.filter((row) => textOf(row).toLowerCase().includes(filter))
    const hidden = matches.length - view.shown
    list.replaceChildren(...matches.slice(0, view.shown).map(render))
    const label = `Show ${Math.min(hidden, STEP)} more${hidden > STEP ? ` of ${hidden.toLocaleString('en')}` : ''}`
    footer.replaceChildren(
      hidden > 0 ? button('link', `more ${noun}`, showMore, label) : matches.length === 0 ? `No ${noun} match.` : '',
    )
  }
  function showMore(): void {
    const firstNew = view.shown
    view.shown += STEP
    draw()
    list.children[firstNew]?.querySelector<HTMLElement>('[data-key]')?.focus()
  }

  const label = `Filter ${noun}`
  const input = el('input', {
    type: 'search',
    placeholder: label,
    'aria-label': label,
    'data-key': label,
    value: view.filter,
  })
  input.addEventListener('input', () => {
    Object.assign(view, { filter: (input as HTMLInputElement).value, shown: first })
    draw()
  })
  draw()
  return el('div', {}, (rows.length > first || view.filter !== '') && input, list, footer)
}
