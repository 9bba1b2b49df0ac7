import type { Layout, PageAction, PageState, Preview } from '../messages'
import { candidatesSection } from './candidates'
import { comparisonParts } from './comparison'
import { type Child, button, el, send } from './dom'
import { banner, header, show } from './frame'
import { importPanel } from './import-plan'
import { needsSection, readFirstSection } from './inspection'
import './page.css'
import { problemsSection } from './problems'
import { budgetsSection, filesSection, leftOutSection } from './sizes'
import { isAllClear, verdictBanner } from './verdict'

const SHAPES: Record<Preview['shape'], string> = {
  skill: 'Skill',
  bundle: 'Bundle',
  specialist: 'Specialist',
  none: '',
}

const LAYOUTS: Record<Layout, string> = {
  each: 'One archive for each Skill',
  split: 'Split into bundles',
}

const action = (style: string, type: PageAction, label: string): HTMLElement =>
  button(style, type, () => send({ type }), label)

function partsOf(state: PageState): Child[] {
  const { title, layout, content } = state
  if ('failure' in content) {
    return [
      header(title, '', action('secondary', 'refresh', 'Try Again')),
      banner('error', 'This could not be read', content.failure),
    ]
  }
  if ('comparison' in content) {
    const actions = [action('secondary', 'swap', 'Swap'), action('secondary', 'refresh', 'Compare Again')]
    return [
      header(title, 'Comparison', ...actions, action('primary', 'releaseNotes', 'Release Notes')),
      ...comparisonParts(content.comparison),
    ]
  }
  const { preview, plan, notice } = content
  const { inspection, root } = preview
  const isFolder = preview.source === 'folder'
  const chooseTargets = (): void => send({ type: 'chooseTargets', current: preview.hosts.map(({ target }) => target) })
  const main = [candidatesSection(preview), problemsSection(preview)]
  return [
    header(
      title,
      layout ? LAYOUTS[layout] : `${SHAPES[preview.shape]} ${preview.source}`.trim(),
      plan ? action('secondary', 'refresh', 'Preview Again') : button('secondary', 'hosts', chooseTargets, 'Hosts…'),
      isFolder && action('primary', 'package', layout === 'each' ? 'Package Each' : 'Package'),
      !isFolder && !plan && preview.verdict !== 'refused' && action('primary', 'planImport', 'Import into Workspace…'),
    ),
    // Beside an open conflict, "Ready to import" would mislead, so an import shows the verdict only as a caution.
    plan && !notice && !isAllClear(preview) && verdictBanner(preview),
    ...(plan ? importPanel(plan, notice, () => draw(state)) : []),
    !plan && verdictBanner(preview),
    el(
      'div.columns',
      {},
      // A lone Skill shows its instructions, which would push its problems out of sight.
      el(
        'div',
        {},
        inspection && readFirstSection(inspection, root),
        ...(preview.candidates.length === 1 ? main.reverse() : main),
      ),
      el(
        'div',
        {},
        inspection && needsSection(inspection, root),
        budgetsSection(preview),
        filesSection(preview),
        leftOutSection(preview),
      ),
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
