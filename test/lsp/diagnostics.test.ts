import { existsSync, renameSync, rmSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import { expect, it } from 'vitest'
import { startEditor } from '../support/lsp'
import { frontmatter, jsonText, manifestText, profileText, skillText, templateText } from '../support/samples'
import { sandbox } from '../support/sandbox'

const FILE = 'count/SKILL.md'
const BROKEN = frontmatter('name: count\ndescription: Use when: given')
const DIFFERS = 'skill/name-differs-from-folder'

it('reports on files that are not open, with a link to the rule', async () => {
  const editor = await startEditor(sandbox({ [FILE]: BROKEN }))
  const [diagnostic] = await editor.diagnostics(FILE)
  expect(diagnostic).toMatchObject({
    code: 'skill/yaml-syntax',
    severity: 1,
    range: { start: { line: 2, character: 21 }, end: { line: 2, character: 23 } },
  })
  expect(existsSync(fileURLToPath(diagnostic.codeDescription.href))).toBe(true)
})

it('follows unsaved text, and goes back to the disk on closing', async () => {
  const editor = await startEditor(sandbox({ [FILE]: skillText() }))
  await editor.open(FILE)
  await editor.type(FILE, BROKEN)
  expect(await editor.codes(FILE)).toEqual(['skill/yaml-syntax'])
  await editor.close(FILE)
  expect(await editor.codes(FILE)).toEqual([])
})

it('keeps the byte order mark that the buffer does not show', async () => {
  const editor = await startEditor(sandbox({ [FILE]: `\uFEFF${skillText()}` }))
  await editor.open(FILE)
  await editor.type(FILE, skillText('count', 'New steps.'))
  expect(await editor.codes(FILE)).toEqual(['skill/byte-order-mark'])
})

it('follows files and folders that come, move and go', async () => {
  const box = sandbox()
  const editor = await startEditor(box)
  await editor.settled()
  box.write({ [`lab/${FILE}`]: skillText('count', 'Run `scripts/a.py`.') })
  await editor.changedOnDisk('lab')
  expect(await editor.codes(`lab/${FILE}`)).toEqual(['path/missing'])

  box.write({ 'lab/count/scripts/a.py': '' })
  await editor.changedOnDisk('lab/count/scripts')
  expect(await editor.codes(`lab/${FILE}`)).toEqual([])

  renameSync(box.path('lab/count'), box.path('lab/plates'))
  await editor.changedOnDisk('lab/count', 'lab/plates')
  expect(await editor.codes('lab/plates/SKILL.md')).toEqual([DIFFERS])

  rmSync(box.path('lab'), { recursive: true })
  await editor.changedOnDisk('lab')
  expect(await editor.codes('lab/plates/SKILL.md')).toEqual([])
  expect(await editor.settled()).toEqual([])
})

it('follows the settings and ignore files', async () => {
  const file = 'lab/plates/SKILL.md'
  const box = sandbox({
    '.git/HEAD': '',
    [file]: skillText('count', '![A](assets/a.png)'),
    'lab/plates/assets/a.png': 'x',
  })
  const editor = await startEditor(box)
  const after = async (files) => {
    await editor.settled()
    box.write(files)
    await editor.changedOnDisk(...Object.keys(files))
    return editor.codes(file)
  }
  expect(await after({ '.gitignore': '*.png' })).toEqual([DIFFERS, 'path/ignored'])
  expect(await after({ 'skillwright.json': jsonText({ rules: { [DIFFERS]: 'off' } }) })).toEqual(['path/ignored'])
  expect(await after({ 'skillwright.json': jsonText({ exclude: ['lab'] }) })).toEqual([])
  expect(await after({ 'skillwright.json': '{' })).toEqual([DIFFERS, 'path/ignored'])
  expect(await editor.codes('skillwright.json')).toEqual(['json/syntax'])
  await after({ 'skillwright.json': '{}' })
  expect(await editor.codes('skillwright.json')).toEqual([])
})

it('updates the other files that an edit concerns', async () => {
  const box = sandbox({
    [FILE]: skillText(),
    'copy/count/SKILL.md': skillText(),
    'freezer.json': templateText(),
    'm/manifest.json': manifestText(),
    'm/specialist.json': profileText({ connector_ids: ['freezer'] }),
  })
  const editor = await startEditor(box)
  await editor.open(FILE)
  await editor.open('freezer.json')
  expect([await editor.codes('copy/count/SKILL.md'), await editor.codes('m/specialist.json')]).toEqual([[], []])
  await editor.type(FILE, skillText('count', 'Other steps.'))
  await editor.type('freezer.json', templateText({ name: 'fridge' }))
  expect(await editor.codes('copy/count/SKILL.md')).toEqual(['skill/name-repeated'])
  expect(await editor.codes('m/specialist.json')).toHaveLength(1)
})

it('takes up a JSON file as it becomes a template, and lets it go again', async () => {
  const editor = await startEditor(sandbox({ 'new.json': '' }))
  await editor.open('new.json')
  await editor.type('new.json', templateText({ transport: 'stdoi' }))
  expect(await editor.codes('new.json')).toHaveLength(1)
  await editor.type('new.json', '{ "kind": "table" }')
  expect(await editor.codes('new.json')).toEqual([])
})

it('handles workspace folders that are added and removed', async () => {
  const editor = await startEditor(sandbox({ [`a/${FILE}`]: BROKEN, [`b/${FILE}`]: BROKEN }), { folders: ['a'] })
  const counts = async () => [(await editor.codes(`a/${FILE}`)).length, (await editor.codes(`b/${FILE}`)).length]
  expect(await counts()).toEqual([1, 0])
  const folder = (name) => [{ uri: editor.uri(name), name }]
  await editor.connection.sendNotification('workspace/didChangeWorkspaceFolders', {
    event: { added: folder('b'), removed: folder('a') },
  })
  expect(await counts()).toEqual([0, 1])
})

it('checks a lone file with no folder, for as long as it is open', async () => {
  const editor = await startEditor(sandbox({ [FILE]: BROKEN, 'README.md': BROKEN }), { folders: [] })
  await editor.open(FILE)
  await editor.open('README.md')
  expect([await editor.codes(FILE), await editor.codes('README.md')]).toEqual([['skill/yaml-syntax'], []])
  await editor.close(FILE)
  expect(await editor.codes(FILE)).toEqual([])
})

it('takes a SKILL.md inside a Skill for a resource, open or not', async () => {
  const editor = await startEditor(sandbox({ [FILE]: skillText(), 'count/assets/sample/SKILL.md': BROKEN }))
  await editor.open('count/assets/sample/SKILL.md')
  expect(await editor.codes('count/assets/sample/SKILL.md')).toEqual([])
})

it('shows advice for open files only', async () => {
  const editor = await startEditor(sandbox({ [FILE]: skillText('count', 'A step.\n'.repeat(600)) }))
  expect(await editor.codes(FILE)).toEqual([])
  await editor.open(FILE)
  expect(await editor.codes(FILE)).toEqual(['advice/long-body'])
  await editor.close(FILE)
  expect(await editor.codes(FILE)).toEqual([])
})

it('counts the hints that it hides, and shows them when asked', async () => {
  const editor = await startEditor(sandbox({ [FILE]: skillText('count', 'A step.\n'.repeat(600)) }))
  const state = async () => [
    await editor.codes(FILE),
    (await editor.request('skillwright/checkWorkspace', null)).hiddenHints,
  ]
  expect(await state()).toEqual([[], 1])
  const settings = { skillwright: { showAllHints: true } }
  await editor.connection.sendNotification('workspace/didChangeConfiguration', { settings })
  expect(await state()).toEqual([['advice/long-body'], 0])
})

it('goes by the disk for an open file with no edits, and by the editor for one that has some', async () => {
  const box = sandbox({ [FILE]: skillText() })
  const editor = await startEditor(box)
  const tellUnsaved = (...files) =>
    editor.connection.sendNotification('skillwright/unsaved', { uris: files.map(editor.uri) })
  await editor.open(FILE)
  await tellUnsaved()
  box.write({ [FILE]: BROKEN })
  await editor.changedOnDisk('count')
  expect(await editor.codes(FILE)).toEqual(['skill/yaml-syntax'])
  await tellUnsaved(FILE)
  expect(await editor.codes(FILE)).toEqual([])
})

it('reads the disk again when asked, settings included', async () => {
  const box = sandbox({ 'plates/SKILL.md': skillText('stain') })
  const editor = await startEditor(box)
  expect(await editor.codes('plates/SKILL.md')).toEqual([DIFFERS])
  box.write({ [`new/${FILE}`]: BROKEN, 'skillwright.json': jsonText({ rules: { [DIFFERS]: 'off' } }) })
  await editor.connection.sendNotification('skillwright/rescan', null)
  expect([await editor.codes('plates/SKILL.md'), await editor.codes(`new/${FILE}`)]).toEqual([
    [],
    ['skill/yaml-syntax'],
  ])
})

it.runIf(process.platform === 'linux')('watches by itself, also the folders that were there at its start', async () => {
  const box = sandbox({ [`lab/${FILE}`]: skillText() })
  const editor = await startEditor(box)
  await editor.settled()
  box.write({ [`lab/new/deep/${FILE}`]: BROKEN })
  await editor.until(async () => expect(await editor.codes(`lab/new/deep/${FILE}`)).toEqual(['skill/yaml-syntax']))
  box.write({ [`lab/new/deep/${FILE}`]: skillText() })
  await editor.until(async () => expect(await editor.codes(`lab/new/deep/${FILE}`)).toEqual([]))
})

it('ends a burst of edits to a long document with the faults of the last', async () => {
  const long = (last: string) => skillText('count', `${'Read [it](SKILL.md), then `count`.\n\n'.repeat(3000)}${last}`)
  const editor = await startEditor(sandbox({ [FILE]: skillText() }))
  await editor.open(FILE)
  await Promise.all(
    ['a', 'b', 'c', 'last'].map((name) => editor.type(FILE, long(`Read [more](references/${name}.md).`))),
  )
  const missing = (await editor.diagnostics(FILE)).filter(({ code }) => code === 'path/missing')
  expect(missing).toMatchObject([{ message: expect.stringContaining('last.md') }])
})
