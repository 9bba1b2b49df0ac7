import { expect, it } from 'vitest'
import { skillText, templateText } from '../support/samples'
import { specialist, workspaceWith } from './support'

const BODY =
  '# Count\n\nRun `scripts/run.py` by [this](references/a.md#top), not `scripts/gone.py`. See `forms.md`.\n\n```sh\n# no heading\n```\n\n## Report\n'
const FILES = {
  'count/SKILL.md': skillText('count', BODY),
  'count/scripts/run.py': '',
  'count/forms.md': '',
  'count/references/a.md': '',
  'freezer.json': templateText(),
  ...specialist('micro', { skill_ids: ['count', 'boltz'], connector_ids: ['freezer'] }),
  ...specialist('histo', { skill_ids: ['count', 'boltz'] }),
  'histo/skills/count/SKILL.md': skillText(),
}

it('links the paths that lead to a file', async () => {
  const { editor, show, nameOf } = await workspaceWith(FILES)
  await show('count/SKILL.md')
  const links = await editor.request('textDocument/documentLink', editor.at('count/SKILL.md', ''))
  expect(links.map(({ target }) => nameOf(target))).toEqual([
    'count/scripts/run.py',
    'count/references/a.md',
    'count/forms.md',
  ])
  const blanks = links.map(({ range }) => ({ range, newText: '_' }))
  expect(editor.edited('count/SKILL.md', blanks)).toContain('`_` by [this](_#top)')
})

it('goes to what a name or a path means', async () => {
  const { askAt, nameOf } = await workspaceWith(FILES)
  const places = async (file: string, word: string) =>
    (await askAt('definition', file, word)).map(({ uri, range }) => `${nameOf(uri)}:${range.start.line}`)
  expect(await places('micro/specialist.json', 'count')).toEqual(['count/SKILL.md:1'])
  expect(await places('histo/specialist.json', 'count')).toEqual(['histo/skills/count/SKILL.md:1'])
  expect(await places('micro/specialist.json', 'freezer')).toEqual(['freezer.json:3'])
  expect(await places('micro/specialist.json', 'boltz')).toEqual([])
  expect(await places('count/SKILL.md', 'run.py')).toEqual(['count/scripts/run.py:0'])
})

it('finds the Specialists that use a Skill or Connector', async () => {
  const { askAt, nameOf, show } = await workspaceWith(FILES)
  const users = async (file: string, word: string, includeDeclaration = false) =>
    (await askAt('references', file, word, { context: { includeDeclaration } })).map(({ uri }) => nameOf(uri))
  expect(await users('freezer.json', 'freezer', true)).toEqual(['freezer.json', 'micro/specialist.json'])
  expect(await users('micro/specialist.json', 'boltz')).toEqual(['histo/specialist.json', 'micro/specialist.json'])
  await show('micro/specialist.json', '{"skill_ids": ["count", ')
  expect(await users('count/SKILL.md', 'count')).toEqual(['micro/specialist.json'])
})

it('lists the symbols of a document and of the workspace', async () => {
  const { editor, askAt } = await workspaceWith(FILES)
  const names = (symbols) =>
    symbols.map(({ name, children }) => (children?.length ? { [name]: names(children) } : name))
  expect(names(await askAt('documentSymbol', 'count/SKILL.md', 'name'))).toEqual([
    'name',
    'description',
    { Count: ['Report'] },
  ])
  expect(names(await askAt('documentSymbol', 'micro/specialist.json', 'name'))).toContainEqual({
    connector_ids: ['freezer'],
  })
  expect(names(await editor.request('workspace/symbol', { query: 'FrZ' }))).toEqual(['freezer'])
  expect(await editor.request('workspace/symbol', { query: '' })).toHaveLength(5)
})
