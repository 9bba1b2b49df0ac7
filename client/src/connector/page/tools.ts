import { el, section } from '../../preview/page/dom'
import { longList } from '../../preview/page/long-list'
import { counted } from '../../shared/wording'
import type { ProbeResult } from '../messages'

type Tool = ProbeResult['tools'][number]

const FIRST_TOOLS = 50
/** A longer list is easier to scan with its rows closed. */
const MAX_OPEN_TOOLS = 5

const parameterRow = ({ name, type, required, description }: Tool['parameters'][number]): HTMLElement =>
  el(
    'li.parameter',
    {},
    el(
      'span.line',
      {},
      el('code.name', {}, name),
      el('code.note', {}, type),
      required && el('span.tag', {}, 'required'),
    ),
    description && el('span.prose', {}, description),
  )

function toolRow({ name, description, parameters, fault }: Tool, open: boolean): HTMLElement {
  const title = el(
    'span.line',
    {},
    el('strong.name', {}, name || '(no name)'),
    el('span.note', {}, parameters.length > 0 ? counted(parameters.length, 'parameter') : 'no parameters'),
    fault && el('span.tag.warning', {}, 'rejected by clients'),
  )
  const summary = el(
    'summary',
    { 'data-key': `tool ${name}` },
    el('span.text', {}, title, el('span.description', {}, description)),
  )
  return el(
    'li.tool',
    {},
    el('details', { open }, summary, el('ul.rows.parameters', {}, ...parameters.map(parameterRow))),
  )
}

export const toolsSection = (tools: Tool[]): HTMLElement =>
  section(
    'tools',
    'Tools',
    counted(tools.length, 'tool'),
    longList({
      noun: 'tools',
      rows: tools,
      first: FIRST_TOOLS,
      alwaysFilters: tools.length > 1,
      render: (tool) => toolRow(tool, tools.length <= MAX_OPEN_TOOLS),
      textOf: ({ name, description, parameters }) =>
        [name, description, ...parameters.map((each) => each.name)].join('\n'),
    }),
  )
