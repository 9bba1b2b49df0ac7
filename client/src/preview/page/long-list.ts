import { button, el } from './dom'

interface LongList<Row> {
  /** Plural, and unique on the page. */
  noun: string
  rows: readonly Row[]
  /** How many rows show at first. */
  first: number
  /** Whether a list that shows all its rows has a filter too. */
  alwaysFilters?: boolean
  render: (row: Row) => HTMLElement
  textOf: (row: Row) => string
  /** With it, a menu narrows the list to one group. */
  groupOf?: (row: Row) => string
}

const STEP = 200

/** Kept apart from the elements, which are made anew whenever the package changes. */
const views = new Map<string, { filter: string; group: string; shown: number }>()

/** Draws only the first rows, with a filter and a button for more, so that thousands cost nothing. */
export function longList<Row>({
  noun,
  rows,
  first,
  render,
  textOf,
  alwaysFilters,
  groupOf,
}: LongList<Row>): HTMLElement {
  const view = views.get(noun) ?? { filter: '', group: '', shown: first }
  views.set(noun, view)
  const counts = new Map<string, number>()
  for (const group of groupOf ? rows.map(groupOf) : []) counts.set(group, (counts.get(group) ?? 0) + 1)
  if (!counts.has(view.group)) view.group = ''
  const list = el('ul.rows')
  const footer = el('p.more')

  function draw(): void {
    const filter = view.filter.trim().toLowerCase()
    const grouped = view.group === '' ? rows : rows.filter((row) => groupOf?.(row) === view.group)
    const matches = filter === '' ? grouped : grouped.filter((row) => textOf(row).toLowerCase().includes(filter))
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
  const option = (value: string, text: string): HTMLElement =>
    el('option', { value, selected: value === view.group }, text)
  const groups = [...counts].map(([group, count]) => option(group, `${group} (${count.toLocaleString('en')})`))
  const menu = el(
    'select',
    { 'aria-label': `Kind of ${noun}`, 'data-key': `kind ${noun}` },
    option('', `All (${rows.length.toLocaleString('en')})`),
    ...groups,
  )
  menu.addEventListener('change', () => {
    Object.assign(view, { group: (menu as HTMLSelectElement).value, shown: first })
    draw()
  })
  draw()
  const isFiltered = alwaysFilters || rows.length > first || view.filter !== '' || view.group !== ''
  return el('div', {}, isFiltered && el('div.filter', {}, input, counts.size > 1 && menu), list, footer)
}
