import { counted, lastSegment, someOf } from '../../shared/wording'
import type { Decisions, ImportPlan, Notice } from '../messages'
import { type Child, type Level, button, el, icon, section, send } from './dom'
import { additionsList } from './inspection'
import { longList } from './long-list'
import { banner } from './frame'

type Skill = ImportPlan['skills'][number]
type Specialist = NonNullable<ImportPlan['specialist']>

const MAX_LISTED_DIFFERENCES = 30
const DROPPED = 'Dropped'
const NOTICES: Record<Notice['kind'], [Level, string]> = {
  done: ['pass', 'Imported'],
  partial: ['error', 'Imported only a part'],
  stale: ['warning', 'Nothing was imported, because the preview was out of date'],
  refused: ['error', 'Nothing was imported'],
}
const DISPOSITIONS = {
  conflict: { level: 'warning', word: 'Conflict', rank: 0 },
  replace: { level: 'warning', word: 'Replace', rank: 0 },
  out: { level: 'error', word: 'Left out', rank: 1 },
  install: { level: 'pass', word: 'Install', rank: 2 },
  reuse: { level: 'info', word: 'Reuse', rank: 3 },
} as const

const dispositionOf = ({ disposition }: Skill | Specialist): (typeof DISPOSITIONS)[keyof typeof DISPOSITIONS] =>
  DISPOSITIONS[disposition ?? 'out']
const needsDecision = (row: Skill | Specialist): boolean => dispositionOf(row).rank === 0

/** Decisions hold only for the revision that the user saw when making them. */
let decided = { revision: '', choices: new Map<string, Decisions['choices'][string]>(), overwrite: false }

export function importPanel(plan: ImportPlan, notice: Notice | undefined, redraw: () => void): Child[] {
  if (decided.revision !== plan.revision) decided = { revision: plan.revision, choices: new Map(), overwrite: false }
  const isOver = notice?.kind === 'done' || notice?.kind === 'partial'
  const rows = plan.skills
    .filter(({ disposition }) => !isOver || disposition === null)
    .sort((a, b) => dispositionOf(a).rank - dispositionOf(b).rank)
  const list = longList({
    noun: 'changes',
    rows,
    first: Math.max(8, rows.filter(needsDecision).length),
    textOf: (skill) => `${skill.name} ${dispositionOf(skill).word}`,
    render: (skill) => row(skill, needsDecision(skill) && [history(skill), usage(skill), choiceFor(skill, redraw)]),
  })
  const outcome = notice && banner(...NOTICES[notice.kind], ...notice.lines.map((line) => el('span', {}, line)))
  if (isOver) return [outcome, rows.length > 0 && list]

  const { specialist } = plan
  const dropped = specialist?.droppedSkills ?? []
  return [
    outcome,
    plan.refusal !== null && notice?.kind !== 'refused' && banner('error', 'This cannot be imported', plan.refusal),
    section(
      'import',
      `Import into ${lastSegment(plan.library)}`,
      tally([...plan.skills.map((skill) => dispositionOf(skill).word), ...dropped.map(() => DROPPED)]),
      el(
        'ul.rows',
        {},
        ...plan.warnings.map((warning) => el('li.row', {}, icon('warning'), warning)),
        specialist && row(specialist, needsDecision(specialist) && [history(specialist), overwriteBox(redraw)]),
      ),
      rows.length > 0 && list,
      dropped.length > 0 && el('ul.rows', {}, ...dropped.map(droppedRow)),
      plan.refusal === null && importButton(plan),
    ),
  ]
}

function tally(words: string[]): string {
  return [...new Set(words)].map((word) => `${word}: ${words.filter((each) => each === word).length}`).join(' · ')
}

function row(item: Skill | Specialist, controls: Child[] | false): HTMLElement {
  const { level, word } = dispositionOf(item)
  const { name, version, installed, reason, differences, untouched } = item
  const versions = installed?.version && installed.version !== version ? `${installed.version} → ${version}` : version
  const title = [
    el('strong', {}, name),
    'id' in item && el('span.tag', {}, 'Specialist'),
    el('span.note', {}, versions),
  ]
  const links = differences.slice(0, MAX_LISTED_DIFFERENCES).map((difference) => {
    const compare = (): void =>
      send({
        type: 'compare',
        path: difference.path,
        before: difference.installed,
        after: difference.incoming,
        sides: 'installed ↔ incoming',
      })
    const link = button('link', `compare ${item.path} ${difference.path}`, compare, difference.path)
    link.title = 'Compare side by side'
    return el('li', {}, link, el('span.note', {}, ` ${difference.change}`))
  })
  const hidden = differences.length - links.length
  return el(
    'li.row',
    {},
    icon(level),
    el(
      'div.text',
      {},
      el('span.line', {}, ...title, el(`span.tag.${level}`, {}, word), controls && !!installed?.edited && editedTag()),
      el('span.note', {}, reason),
      controls && additionsList(item, item.path),
      controls && el('ul.differences', {}, ...links, hidden > 0 && el('li.note', {}, `and ${hidden} more`)),
      controls &&
        untouched.length > 0 &&
        el('span.note', {}, `Other files in its folder, which stay as they are: ${someOf(untouched, 8)}.`),
      ...(controls || []),
    ),
  )
}

const usage = ({ usedBy }: Skill): Child =>
  usedBy.length > 0 && el('span', {}, `The installed one is used by ${someOf(usedBy, 8)}.`)

function history(item: Skill | Specialist): Child {
  if (!item.installed || item.installed.edited === null) return false
  if (!item.installed.edited) return el('span', {}, 'The installed one was not edited since its import.')
  const isOnlyEdit = 'changedSinceImport' in item && item.changedSinceImport === false
  const incoming = isOnlyEdit ? ' The incoming one has nothing new.' : ''
  return el('span', {}, `You have edited the installed one since its import.${incoming}`)
}

const editedTag = (): HTMLElement => el('span.tag.warning', {}, 'Edited by you')

function droppedRow({ name, relation, path, edited }: Specialist['droppedSkills'][number]): HTMLElement {
  const sentences = [
    'The new version no longer has this Skill.',
    path !== null && 'Its folder stays in your workspace.',
    relation === 'bundled' && "The Specialist will still include it until you move it out of the Specialist's folder.",
  ]
  const title = el(
    'span.line',
    {},
    el('strong', {}, name),
    el('span.tag.warning', {}, DROPPED),
    !!edited && editedTag(),
  )
  const text = el('span.note', {}, sentences.filter(Boolean).join(' '))
  return el('li.row', {}, icon('warning'), el('div.text', {}, title, text))
}

function control(attributes: Record<string, string | boolean>, label: string, onChange: () => void): HTMLElement {
  const input = el('input', attributes)
  input.addEventListener('change', onChange)
  return el('label', {}, input, label)
}

function choiceFor({ name }: Skill, redraw: () => void): HTMLElement {
  const option = (choice: Decisions['choices'][string], label: string): HTMLElement =>
    control(
      { type: 'radio', name, checked: decided.choices.get(name) === choice, 'data-key': `${choice} ${name}` },
      label,
      () => {
        decided.choices.set(name, choice)
        redraw()
      },
    )
  const options = [option('installed', 'Keep the installed one'), option('incoming', 'Take the incoming one')]
  return el('fieldset', { 'aria-label': `Which ${name} to keep` }, ...options)
}

const overwriteBox = (redraw: () => void): HTMLElement =>
  el(
    'fieldset',
    {},
    control(
      { type: 'checkbox', checked: decided.overwrite, 'data-key': 'overwrite' },
      'Overwrite the installed Specialist',
      () => {
        decided.overwrite = !decided.overwrite
        redraw()
      },
    ),
  )

function importButton({ skills, specialist, revision }: ImportPlan): HTMLElement {
  const { choices, overwrite } = decided
  const undecided = skills.filter((skill) => needsDecision(skill) && !choices.has(skill.name)).length
  const missing = [
    ...(undecided > 0 ? [`decide ${counted(undecided, 'conflict')}`] : []),
    ...(specialist && needsDecision(specialist) && !overwrite ? ['confirm the overwrite'] : []),
  ]
  const start = button(
    'primary',
    'import',
    () => {
      start.disabled = true
      send({ type: 'import', revision, decisions: { choices: Object.fromEntries(choices), overwrite } })
    },
    'Import',
  )
  start.disabled = missing.length > 0
  return el('p.actions', {}, start, missing.length > 0 && el('span.note', {}, `First ${someOf(missing)}.`))
}
