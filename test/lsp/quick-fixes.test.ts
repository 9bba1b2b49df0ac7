import { expect, it } from 'vitest'
import { startEditor } from '../support/lsp'
import { frontmatter, skillText } from '../support/samples'
import { sandbox } from '../support/sandbox'

async function opened(files, file = Object.keys(files)[0]) {
  const box = sandbox(files)
  const editor = await startEditor(box)
  await editor.open(file)
  await editor.settled()
  const actions = (text, only?) => {
    const { textDocument, position } = editor.at(file, text)
    return editor.request('textDocument/codeAction', {
      textDocument,
      range: { start: position, end: position },
      context: { diagnostics: [], only },
    })
  }
  /** Does what an editor does with the action of that title. */
  async function take(text, title, only?) {
    const action = (await actions(text, only)).find((candidate) => candidate.title.startsWith(title))
    if (action.edit) await editor.type(file, editor.edited(file, action.edit.changes[editor.uri(file)]))
    if (action.command) await editor.request('workspace/executeCommand', action.command)
  }
  return { box, editor, actions, take, codes: () => editor.codes(file), text: () => editor.text(file) }
}

it('offers the fix first, from anywhere on the line, and a way to turn the rule off', async () => {
  const { actions, take, text, codes } = await opened({
    'count/SKILL.md': frontmatter('name: count\ndescription: Use when: given'),
  })
  expect((await actions('description')).map(({ title, isPreferred }) => [title, isPreferred])).toEqual([
    ['Quote the description', true],
    ['Turn off skill/yaml-syntax for this package', undefined],
    ['Turn off skill/yaml-syntax everywhere (in skillwright.json)', undefined],
  ])
  await take('description', 'Quote')
  expect(text()).toContain('description: "Use when: given"\n')
  expect(await codes()).toEqual([])
})

it('fixes all that is safe on save, through faults that hide others, but not the byte order mark', async () => {
  const source = (gap, description, path) =>
    gap + frontmatter(`name: Count\ndescription: ${description}`, `Run \`${path}\`.\n`).replaceAll('\n', '\r\n')
  const { take, text, box } = await opened({
    'count/SKILL.md': `\uFEFF${source('\r\n', 'a: b', 'scripts\\a.py')}`,
    'count/scripts/a.py': '',
  })
  await take('name', 'Apply every safe', ['source.fixAll'])
  expect(text()).toBe(source('', '"a: b"', 'scripts/a.py'))
  expect(box.text('count/SKILL.md').startsWith('\uFEFF')).toBe(true)
})

it('removes a byte order mark by a command', async () => {
  const { take, box, codes } = await opened({ 'count/SKILL.md': `\uFEFF${skillText()}` })
  await take('---', 'Remove the byte order mark')
  expect([box.text('count/SKILL.md'), await codes()]).toEqual([skillText(), []])
})

it('offers to rename the folder only where the name is free', async () => {
  const free = await opened({ 'plates/SKILL.md': skillText() })
  expect((await free.actions('count'))[1].edit.documentChanges).toEqual([
    { kind: 'rename', oldUri: free.editor.uri('plates'), newUri: free.editor.uri('count') },
  ])
  const taken = await opened({ 'plates/SKILL.md': skillText(), 'count/notes.txt': '' })
  expect((await taken.actions('count')).map(({ title }) => title)).not.toContain('Rename the folder to "count"')
})

it('quiets a whole repository in one action', async () => {
  const { take, editor, codes } = await opened({
    'plates/SKILL.md': skillText(),
    'graphs/SKILL.md': skillText('plot').replace(
      /description: .*/,
      'description: Draws growth curves. Use it when readings over time are given.',
    ),
  })
  await take('count', 'Turn off skill/name-differs-from-folder everywhere')
  expect([await codes(), await editor.codes('graphs/SKILL.md')]).toEqual([[], []])
})

it.each([
  ['Run `scripts/a.py`.', 'Create', {}, 'count/scripts/a.py'],
  ['Run `scripts/a.py`.', 'Copy in', { 'scripts/a.py': 'shared' }, 'count/scripts/a.py'],
  ['[Notes](../notes.md)', 'Copy it in', { 'notes.md': 'Notes.' }, 'count/references/notes.md'],
  ['[Units](.config/units.json)', 'Move it', { 'count/.config/units.json': '{}' }, 'count/config/units.json'],
  ['![A](assets/a.png)', 'Pack', { 'count/assets/a.png': 'x', 'count/.gitignore': 'assets' }, 'count/.skillignore'],
  ['Run `scripts/a.py`.', 'Ignore path/missing', {}, 'count/SKILL.md'],
  ['```sh\npython scripts/a.py\n```', 'Ignore path/missing', { 'count/scripts/b.py': '' }, 'count/SKILL.md'],
])('mends %j by "%s"', async (body, title, others, written) => {
  const { take, codes, box } = await opened({ 'count/SKILL.md': skillText('count', body), ...others })
  await take(body.match(/.*\/.*/)[0], title)
  expect([await codes(), box.exists(written)]).toEqual([[], true])
})

it('tells the user where a fix would replace a file, and keeps that file', async () => {
  const { editor, box } = await opened({ 'count/SKILL.md': skillText(), 'count/a.py': 'mine' })
  await editor.request('workspace/executeCommand', {
    command: 'skillwright.applyFileAction',
    arguments: [{ kind: 'create', file: box.path('count/a.py'), text: '' }],
  })
  await editor.until(() => expect(editor.asked.at(-1).params.message).toContain('already exists'))
  expect(box.text('count/a.py')).toBe('mine')
})
