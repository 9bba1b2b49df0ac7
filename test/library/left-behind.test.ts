import { expect, it } from 'vitest'
import { manifestText, profileText, skillText } from '../support/samples'
import { sandbox } from '../support/sandbox'
import { rawZip } from '../support/zip'

const PLUGIN = {
  'skills/count/SKILL.md': skillText(),
  'skills/count/.env.example': 'x',
  'agents/a.md': 'x',
  'hooks/hooks.json': '{}',
  '.mcp.json': '{}',
  'docs/a.md': 'x',
  'docs/b.md': 'x',
  'roles/lab/manifest.json': manifestText(),
  'roles/lab/specialist.json': profileText(),
  'skills/plot/SKILL.md': skillText('plot'),
}
const inFolder = Object.fromEntries(Object.entries(PLUGIN).map(([path, text]) => [`in/${path}`, text]))

it.each([
  ['in', inFolder],
  ['in.zip', { 'in.zip': rawZip(PLUGIN) }],
])('names each thing that an import of %s leaves behind', (source, files) => {
  const { status, warnings } = sandbox(files).report('import', source, '--into', 'lib')
  expect(status).toBe(0)
  expect(warnings).toEqual([
    expect.stringMatching(/Specialist in "roles\/lab"/),
    expect.stringMatching(/^"\.mcp\.json".*Connector templates/),
    expect.stringMatching(/^"agents"/),
    expect.stringMatching(/^"hooks"/),
    'Whatever is not part of a Skill is left behind: "docs".',
  ])
  const isPacked = source.endsWith('.zip')
  expect(warnings.slice(0, 2).map((text) => text.includes('unpack the archive and run'))).toEqual([isPacked, isPacked])
})

it('says nothing where the Skill is all there is', () => {
  const box = sandbox({ 'count/SKILL.md': skillText(), 'count/.env.example': 'x', 'README.md': 'x' })
  expect(box.report('import', 'count', '--into', 'lib').warnings).toEqual([])
})

it.each(['count', 'count.zip'])("names what an import of %s leaves out of a Skill's own folder", (source) => {
  const files = { 'count/SKILL.md': skillText(), 'count/.mcp.json': '{}' }
  const { stdout } = sandbox({ ...files, 'count.zip': rawZip(files) }).run('import', source, '--into', 'lib')
  expect(stdout).toMatch(/^Left out\n.*\.mcp\.json: its name starts with a dot/m)
})
