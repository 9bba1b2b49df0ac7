import { counted, lastSegment } from '../../shared/wording'
import type { Comparison } from '../messages'
import { type Child, button, el, section, send } from './dom'
import { banner } from './frame'
import { additionsList, noteRows } from './inspection'
import { longList } from './long-list'

type Change = Comparison['packages'][number]

const WORDS: Record<Change['change'], string> = {
  changed: 'Changed',
  added: 'Added',
  removed: 'Removed',
  same: 'The same',
}
const MAX_FILES_SHOWN = 100

const rankOf = ({ change, newSignals }: Change): number =>
  newSignals.length > 0 ? -1 : Object.keys(WORDS).indexOf(change)

export function comparisonParts({ packages, summary, gaps }: Comparison): Child[] {
  const hasSignals = packages.some(({ newSignals }) => newSignals.length > 0)
  const isSame = packages.every(({ change }) => change === 'same')
  const title = hasSignals ? 'Read what is new first' : isSame ? 'Nothing has changed' : 'The two differ'
  const list = longList({
    noun: 'packages',
    rows: packages.toSorted((a, b) => rankOf(a) - rankOf(b)),
    first: 20,
    render: changeRow,
    textOf: ({ name, files }) => [name, ...files.map(({ path }) => path)].join(' '),
    groupOf: ({ change }) => WORDS[change],
  })
  return [
    banner(hasSignals ? 'warning' : 'info', title, el('span', {}, summary)),
    noteRows(gaps),
    packages.length > 0 && section('changes', 'Packages', String(packages.length), list),
  ]
}

function changeRow(change: Change): HTMLElement {
  const { kind, name, path, files, changedSkills, description, version, goneNeeds, gaps } = change
  const isChanged = change.change === 'changed'
  const links = files.slice(0, MAX_FILES_SHOWN).map((file) => {
    const compare = (): void => send({ type: 'compare', ...file, sides: 'old ↔ new' })
    const link = button('link', `compare ${path} ${file.path}`, compare, file.path)
    link.title = `Compare ${lastSegment(file.path)} side by side`
    return el('li', {}, link, el('span.note', {}, ` ${file.change}`))
  })
  const hidden = files.length - links.length
  return el(
    'li.row',
    {},
    el(
      'div.text',
      {},
      el(
        'span.line',
        {},
        el('strong.name', {}, name),
        kind === 'specialist' && el('span.tag', {}, 'Specialist'),
        el('span.tag', {}, WORDS[change.change]),
        version && el('span.note', {}, [version.before, version.after].filter(Boolean).join(' → ')),
      ),
      isChanged && description && el('span.note', {}, `The description was: ${description.before ?? 'none'}`),
      description?.after && el('span', {}, isChanged ? `It is now: ${description.after}` : description.after),
      additionsList(change, path),
      goneNeeds.length > 0 &&
        el('span.note', {}, `No longer needed: ${goneNeeds.map((need) => need.name).join(', ')}.`),
      change.change !== 'removed' &&
        el('ul.differences', {}, ...links, hidden > 0 && el('li.note', {}, `and ${counted(hidden, 'more file')}`)),
      changedSkills.length > 0 && el('span.note', {}, `Included Skills that differ: ${changedSkills.join(', ')}.`),
      noteRows(gaps),
    ),
  )
}
