import { counted, lastSegment } from '../../shared/wording'
import type { Additions, InspectionReport, Need, Signal } from '../messages'
import { type Child, button, el, icon, section, send } from './dom'
import { longList } from './long-list'

const NEED_WORDS: Record<Need['kind'], string> = {
  python: 'Python package',
  r: 'R package',
  node: 'Node package',
  program: 'Program',
  variable: 'Variable',
  host: 'Host',
}

const MAX_ADDITIONS_SHOWN = 12

/** Opens the place of a need or a signal. `root` is the engine path that places are shown from. */
function placeLink({ file, line }: Need | Signal, root: string, key: string): HTMLElement {
  const path = file.startsWith(`${root}/`) ? file.slice(root.length + 1) : lastSegment(file)
  const start = { offset: 0, line: line ?? 1, column: 1 }
  const open = (): void => send({ type: 'open', file, range: line === null ? null : { start, end: start } })
  return button('link', `${key} ${file} ${line}`, open, line === null ? path : `${path}:${line}`)
}

const signalRow = (signal: Signal, root: string, level: 'warning' | 'info' = 'warning'): HTMLElement =>
  el(
    'li.row',
    {},
    icon(level),
    el(
      'div.text',
      {},
      el('span', {}, signal.message),
      signal.text !== null && el('code.excerpt', {}, signal.text),
      el('span.line', {}, placeLink(signal, root, signal.kind), el('span.note', {}, signal.kind)),
    ),
  )

const needRow = (need: Need, root: string): HTMLElement =>
  el(
    'li.measure.line',
    {},
    el('strong', {}, need.name),
    el('span.note', {}, NEED_WORDS[need.kind]),
    need.declared === false && el('span.tag.warning', {}, 'not declared'),
    placeLink(need, root, need.name),
  )

export const noteRows = (sentences: readonly string[]): Child =>
  sentences.length > 0 && el('ul.rows', {}, ...sentences.map((sentence) => el('li.row', {}, icon('info'), sentence)))

export function readFirstSection({ packages, gaps, notInspected }: InspectionReport, root: string): Child {
  const signals = packages.flatMap((each) => each.signals)
  const unread = [...gaps, ...packages.flatMap((each) => each.gaps)]
  const list = longList({
    noun: 'places',
    rows: signals,
    first: 6,
    render: (signal) => signalRow(signal, root),
    textOf: ({ file, kind, text }) => [file.slice(root.length), kind, text].join(' '),
    groupOf: ({ kind }) => kind,
  })
  if (signals.length + unread.length === 0) return false
  const parts = [signals.length > 0 && list, noteRows(unread), el('p.note', {}, notInspected)]
  return section('read-first', 'Read first', counted(signals.length, 'place'), ...parts)
}

export function needsSection({ packages, needs, inOpenScience, notInspected }: InspectionReport, root: string): Child {
  if (packages.length === 0) return false
  const undeclared = needs.filter(({ declared }) => declared === false).length
  const list = longList({
    noun: 'needs',
    rows: needs,
    first: 8,
    render: (need) => needRow(need, root),
    textOf: ({ name, file, declared }) =>
      [name, file.slice(root.length), declared === false && 'not declared'].join(' '),
    groupOf: ({ kind }) => NEED_WORDS[kind],
  })
  const write = (format: 'requirements' | 'conda', label: string): HTMLElement =>
    button('link', format, () => send({ type: 'environment', format }), label)
  const [remark, ...others] = packages.flatMap(({ remarks }) => remarks)
  const more = others.length > 0 ? ` The same goes for ${counted(others.length, 'more Skill')}.` : ''
  return section(
    'needs',
    'Needs',
    needs.length === 0 ? 'none found' : `${needs.length}${undeclared > 0 ? ` in all, ${undeclared} not declared` : ''}`,
    needs.length > 0 && list,
    needs.some(({ declared }) => declared !== undefined) &&
      el('p.line', {}, write('requirements', 'As requirements.txt'), write('conda', 'As environment.yml')),
    noteRows(inOpenScience),
    remark && el('ul.rows', {}, signalRow({ ...remark, message: remark.message + more }, root, 'info')),
    packages.every(({ signals }) => signals.length === 0) && el('p.note', {}, notInspected),
  )
}

/** What a new version needs and signals that the old one did not. */
export function additionsList({ newNeeds, newSignals }: Additions, root: string): Child {
  const rows = [...newSignals.map((signal) => signalRow(signal, root)), ...newNeeds.map((need) => needRow(need, root))]
  if (rows.length === 0) return false
  const counts = [
    newSignals.length > 0 && `${counted(newSignals.length, 'place')} to read first`,
    newNeeds.length > 0 && counted(newNeeds.length, 'need'),
  ]
  const summary = el('summary', {}, el('strong', {}, `It adds ${counts.filter(Boolean).join(' and ')}`))
  const isOpen = newSignals.length > 0 || rows.length <= MAX_ADDITIONS_SHOWN
  return el('details.additions', { open: isOpen }, summary, el('ul.rows', {}, ...rows))
}
