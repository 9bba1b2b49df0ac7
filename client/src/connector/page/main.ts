import { type Child, type Level, button, el, icon, post, section } from '../../preview/page/dom'
import { banner, header, show } from '../../preview/page/frame'
import '../../preview/page/page.css'
import { counted } from '../../shared/wording'
import type { FromTestPage, ProbeResult, TestState } from '../messages'
import './connection-test.css'
import { toolsSection } from './tools'

const send = (type: FromTestPage['type']): void => post({ type } satisfies FromTestPage)

const action = (style: string, type: FromTestPage['type'], label: string): HTMLElement =>
  button(style, style, () => send(type), label)

const clockTime = (time: number): string => new Date(time).toLocaleTimeString()

const waited = ({ startedAt, seconds }: TestState): string =>
  `Since ${clockTime(startedAt)}: ${Math.floor((Date.now() - startedAt) / 1000)} of at most ${seconds} seconds.`

function headlineOf({ status, warnings }: ProbeResult): [Level, string] {
  if (status === 'failed') return ['error', 'Not connected']
  if (status === 'needs-sign-in') return ['info', 'Reachable, and needs a sign-in']
  return warnings.length > 0 ? ['warning', 'Connected, with warnings'] : ['pass', 'Connected']
}

function stateBanner(state: TestState): HTMLElement {
  const { startedAt, end } = state
  if (!end) {
    const waiting = el('span', {}, 'Waiting for the server to list its tools.')
    return banner('info', 'Testing…', waiting, el('span.note', { id: 'waited' }, waited(state)))
  }
  const time = `At ${clockTime(end.at)}, after ${((end.at - startedAt) / 1000).toFixed(1)} seconds`
  const when = (more = ''): HTMLElement => el('span.note.time', {}, `${time}${more}.`)
  if (end.kind === 'cancelled') {
    return banner(
      'warning',
      'Cancelled',
      el('span', {}, 'The test was stopped before the server had listed its tools.'),
      when(),
    )
  }
  if (end.kind === 'not-run') return banner('error', 'Not tested', el('span', {}, end.message), when())
  const { message, advice, protocolVersion } = end.result
  return banner(
    ...headlineOf(end.result),
    el('span.cause', {}, message),
    advice && el('p.advice', {}, el('b', {}, 'What to do: '), advice),
    when(protocolVersion && `, with MCP ${protocolVersion}`),
  )
}

function details({ warnings, errorOutput, tools }: ProbeResult): Child[] {
  const row = (warning: string): HTMLElement => el('li.row', {}, icon('warning'), el('span.text', {}, warning))
  return [
    warnings.length > 0 &&
      section('warnings', 'Warnings', counted(warnings.length, 'warning'), el('ul.rows', {}, ...warnings.map(row))),
    errorOutput &&
      section('output', 'The last lines of its log (standard error)', false, el('pre.verbatim', {}, errorOutput)),
    tools.length > 0 && toolsSection(tools),
  ]
}

let current: TestState | undefined

window.addEventListener('message', ({ data: state }: MessageEvent<TestState>) => {
  current = state
  const { name, target, end, isOutdated } = state
  show(
    header(
      name,
      'Connection test',
      action('secondary', 'open', 'Open Template'),
      end ? action('primary', 'again', 'Test Again') : action('primary', 'cancel', 'Cancel'),
    ),
    stateBanner(state),
    isOutdated &&
      el('p.row.outdated', {}, icon('warning'), 'The template has been changed or moved since this test began.'),
    el('pre.verbatim', { 'aria-label': 'What was tested' }, target),
    ...(end?.kind === 'finished' ? details(end.result) : []),
  )
})
setInterval(() => current && document.querySelector('#waited')?.replaceChildren(waited(current)), 1000)
send('ready')
