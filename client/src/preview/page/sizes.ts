import { counted, lastSegment, sizeText } from '../../shared/wording'
import type { Preview } from '../messages'
import { bar, button, el, icon, section, send } from './dom'
import { longList } from './long-list'

const NEARLY_FULL = 0.8

export function budgetsSection({ budgets }: Preview): HTMLElement | false {
  const exceeded = budgets.filter(({ used, limit }) => used > limit).length
  const note = exceeded > 0 ? `${exceeded} exceeded` : 'none exceeded'
  return budgets.length > 0 && section('budgets', 'Budgets', note, el('ul.rows', {}, ...budgets.map(budgetRow)))
}

function budgetRow({ label, unit, used, limit }: Preview['budgets'][number]): HTMLElement {
  const amount = (value: number): string => (unit === 'bytes' ? sizeText(value) : value.toLocaleString('en'))
  const text = `${amount(used)} of ${amount(limit)}`
  const level = used > limit ? 'error' : used > limit * NEARLY_FULL ? 'warning' : 'pass'
  return el(
    `li.measure.${level}`,
    {},
    el('span.line', {}, used > limit && icon('error'), el('span.label', {}, label), el('span.note.amount', {}, text)),
    bar(used / limit, {
      role: 'meter',
      'aria-label': label,
      'aria-valuenow': String(Math.min(used, limit)),
      'aria-valuemax': String(limit),
      'aria-valuetext': text,
    }),
  )
}

export function filesSection({ files, root }: Preview): HTMLElement | false {
  const rows = files.toSorted((a, b) => b.size - a.size)
  const total = files.reduce((sum, { size }) => sum + size, 0)
  const list = longList({
    noun: 'files',
    rows,
    first: 8,
    textOf: ({ path }) => path,
    render({ path, size }) {
      const name = lastSegment(path)
      const open = (): void => send({ type: 'open', file: `${root}/${path}`, range: null })
      const folder = el('span.note.folder', {}, path.slice(0, -name.length - 1))
      const amount = el('span.note.amount', {}, sizeText(size))
      const line = el('span.line.tight', { title: path }, button('link', `file ${path}`, open, name), folder, amount)
      return el('li.measure.file', {}, line, bar(size / (rows[0]?.size || 1)))
    },
  })
  const note = `${counted(files.length, 'file')}, ${sizeText(total)}, largest first`
  return files.length > 0 && section('files', 'Files', note, list)
}

export function leftOutSection({ leftOut }: Preview): HTMLElement | false {
  const list = longList({
    noun: 'paths',
    rows: leftOut,
    first: 6,
    textOf: ({ path, reason }) => `${path} ${reason}`,
    render: ({ path, isFolder, reason }) =>
      el('li.measure.text', {}, el('span', {}, isFolder ? `${path}/` : path), el('span.note', {}, reason)),
  })
  return leftOut.length > 0 && section('left-out', 'Left out', String(leftOut.length), list)
}
