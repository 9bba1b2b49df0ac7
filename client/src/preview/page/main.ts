import type { PageAction, PageState, Preview } from '../messages'
import { candidatesSection } from './candidates'
import { type Child, button, el, send } from './dom'
import { banner, header, show } from './frame'
import { importPanel } from './import-plan'
import './page.css'
import { problemsSection } from './problems'
import { budgetsSection, filesSection, leftOutSection } from './sizes'
import { verdictBanner } from './verdict'

const SHAPES: Record<Preview['shape'], string> = {
  skill: 'Skill',
  bundle: 'Bundle',
  specialist: 'Specialist',
  none: '',
}

const action = (style: string, type: PageAction, label: string): HTMLElement =>
  button(style, type, () => send({ type }), label)

function partsOf(state: PageState): Child[] {
  const { title, content } = state
  if ('failure' in content) {
    return [
      header(title, '', action('secondary', 'refresh', 'Try Again')),
      banner('error', 'No preview', content.failure),
    ]
  }
  const { preview, plan, notice } = content
  const isFolder = preview.source === 'folder'
  const chooseTargets = (): void => send({ type: 'chooseTargets', current: preview.hosts.map(({ target }) => target) })
  const main = [candidatesSection(preview), problemsSection(preview)]
  return [
    header(
      title,
      `${SHAPES[preview.shape]} ${preview.source}`.trim(),
      plan ? action('secondary', 'refresh', 'Preview Again') : button('secondary', 'hosts', chooseTargets, 'Hosts…'),
      isFolder && action('primary', 'package', 'Package'),
      !isFolder && !plan && preview.verdict !== 'refused' && action('primary', 'planImport', 'Import into Workspace…'),
    ),
    ...(plan ? importPanel(plan, notice, () => draw(state)) : []),
    // Beside an open conflict, "Ready to import" would mislead.
    (!plan || preview.verdict !== 'imports') && verdictBanner(preview),
    el(
      'div.columns',
      {},
      // A lone Skill shows its instructions, which would push its problems out of sight.
      el('div', {}, ...(preview.candidates.length === 1 ? main.reverse() : main)),
      el('div', {}, budgetsSection(preview), filesSection(preview), leftOutSection(preview)),
    ),
  ]
}

const draw = (state: PageState): void => show(...partsOf(state))

window.addEventListener('message', ({ data }: MessageEvent<PageState>) => {
  draw(data)
  if ('notice' in data.content) window.scrollTo(0, 0)
})
show(el('p.note', {}, 'Reading…'))
send({ type: 'refresh' })
