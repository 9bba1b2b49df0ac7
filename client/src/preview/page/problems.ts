import type { Diagnostic } from '../../../../server/src/lsp/protocol'
import { counted, lastSegment } from '../../shared/wording'
import type { Preview } from '../messages'
import { button, el, icon, section, send } from './dom'
import { longList } from './long-list'

const SEVERITIES = ['error', 'warning', 'info'] as const

export function problemsSection({ diagnostics, root }: Preview): HTMLElement | false {
  const groups = SEVERITIES.map((wanted) => diagnostics.filter(({ severity }) => severity === wanted))
  const counts = ['error', 'warning', 'hint'].flatMap((noun, index) => {
    const count = groups[index]?.length ?? 0
    return count > 0 ? counted(count, noun) : []
  })
  const list = longList({
    noun: 'problems',
    rows: groups.flat(),
    first: 6,
    render: (diagnostic) => problemRow(diagnostic, root),
    groupOf: ({ code }) => code,
    textOf: ({ file, code, message, severity }) => [file.slice(root.length), code, message, severity].join(' '),
  })
  return diagnostics.length > 0 && section('problems', 'Problems', counts.join(', '), list)
}

/** `list` tells apart the controls of a problem that shows in two lists. */
export function problemRow(
  { file, range, severity, message, code }: Diagnostic,
  root: string,
  list = 'all',
): HTMLElement {
  const path = file.startsWith(`${root}/`) ? file.slice(root.length + 1) : lastSegment(file)
  const place = range ? `${path}:${range.start.line}` : path
  // An archive as a whole has no text to open.
  const canOpen = !/\.(zip|skill)$/i.test(file)
  const key = `${list} ${code} ${place} ${range?.start.column}`
  return el(
    'li.row',
    {},
    icon(severity),
    el(
      'div.text',
      {},
      el('span', {}, message),
      el(
        'span.line',
        {},
        canOpen
          ? button('link', `open ${key}`, () => send({ type: 'open', file, range }), place)
          : el('span.note', {}, place),
        button('link.note', `explain ${key}`, () => send({ type: 'explain', code }), code),
      ),
    ),
  )
}
