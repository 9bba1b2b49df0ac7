import { renameSync } from 'node:fs'
import { expect, it, vi } from 'vitest'
import { startEditor } from '../support/lsp'
import { contentOf, libraryWithFirst } from './samples'

const SPECIALIST = ['lib/specialists/microbiologist', '--library', 'lib']

/** A library whose change was cut short after its one move. */
async function interrupted() {
  const made = await libraryWithFirst()
  renameSync(made.box.path('lib/skills/stain'), made.box.path('lib/moved'))
  const journal = { version: 1, moves: [{ from: 'skills/stain', to: 'moved' }], folders: [] }
  made.box.write({ 'lib/.skillwright/journal.json': JSON.stringify(journal) })
  return { ...made, half: contentOf(made.library) }
}

it.each([
  [['check']],
  [['check', 'lib/skills/count', '--fix']],
  [['preview', 'second.zip', '--against', 'lib']],
  [['package', 'lib/skills/count']],
  [['export', ...SPECIALIST, '--dry-run']],
  [['remove', ...SPECIALIST, '--dry-run']],
  [['import', 'lib/skills/count', '--into', 'other']],
])('%j says that a change is unfinished, and moves nothing', async (args) => {
  const { box, library, half } = await interrupted()
  expect(box.run(...args).stderr).toMatch(/A change to lib is unfinished.*skillwright recover lib/)
  expect(contentOf(library)).toEqual(half)
})

it('is among the warnings of a plan', async () => {
  const { box } = await interrupted()
  expect(box.report('remove', ...SPECIALIST, '--dry-run').warnings[0]).toContain('is unfinished')
})

it('is undone with a word on where later edits are kept', async () => {
  const { box } = await interrupted()
  expect(box.run('recover', 'lib').stdout).toMatch(/your version is in lib.\.skillwright.backups/)
})

it.each([[['recover', 'lib']], [['import', 'first.zip', '--into', 'lib']], [['export', ...SPECIALIST]]])(
  '%j undoes it',
  async (args) => {
    const { box } = await interrupted()
    const { status, stdout, stderr } = box.run(...args)
    expect([status, stdout + stderr]).toEqual([0, expect.stringContaining('undone')])
    expect([box.exists('lib/skills/stain/SKILL.md'), box.exists('lib/moved')]).toEqual([true, false])
  },
)

it('is mentioned by the language server, which moves nothing by itself', async () => {
  const { box, library, half, update } = await interrupted()
  const editor = await startEditor(box)
  await vi.waitFor(() => expect(JSON.stringify(editor.asked)).toMatch(/is unfinished.*Undo the Change/), 20_000)
  await editor.request('skillwright/checkWorkspace', null)
  await vi.waitFor(() => expect(JSON.stringify(editor.asked).match(/is unfinished/g)).toHaveLength(2), 20_000)
  const { result } = await editor.request('skillwright/job', { id: 1, name: 'planImport', params: update, unsaved: [] })
  expect([result.warnings[0], contentOf(library)]).toEqual([expect.stringContaining('is unfinished'), half])
})
