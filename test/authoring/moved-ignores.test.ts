import { renameSync } from 'node:fs'
import { expect, it, vi } from 'vitest'
import { skillText } from '../support/samples'
import { applyOnDisk, specialist, workspaceWith } from './support'

const SKILL = { 'skills/count/SKILL.md': skillText(), 'skills/count/data/patients.csv': '1' }
const packedFrom = (box, folder) =>
  box.report('preview', folder, '--files').files.map(({ path }) => path.slice(folder.length + 1))

async function moved(files, from, to) {
  const { box, editor } = await workspaceWith({ ...SKILL, ...files })
  const renamed = { files: [{ oldUri: editor.uri(from), newUri: editor.uri(to) }] }
  applyOnDisk((await editor.request('workspace/willRenameFiles', renamed)) ?? {})
  renameSync(box.path(from), box.path(to))
  await editor.settled()
  const warnings = () =>
    editor.asked.flatMap(({ method, params }) => (method === 'window/showMessageRequest' ? params.message : []))
  return { box, warnings }
}

it.each([
  ['.skillignore', 'skills/count/data/*\r\n*.log\r\n', 'skills/count/data/*\r\nskills/tally/data/*\r\n*.log\r\n'],
  ['.skillignore', '.\\skills\\count\\data', '.\\skills\\count\\data\n/skills/tally/data'],
  ['.skillignore', 'skills/count/data\nskills/tally/data', 'skills/count/data\nskills/tally/data'],
  [
    'skills/.gitignore',
    '/count/**/*.csv\n!count/a.csv\ncounter/a\ncount/',
    '/count/**/*.csv\n/tally/**/*.csv\n!count/a.csv\n!tally/a.csv\ncounter/a\ncount/',
  ],
])('a rename adds lines to %s (%#)', async (file, before, after) => {
  const { box, askAt } = await workspaceWith({ ...SKILL, '.git/HEAD': '', [file]: before })
  applyOnDisk(await askAt('rename', 'skills/count/SKILL.md', 'count', { newName: 'tally' }))
  expect([box.text(file), packedFrom(box, 'skills/tally')]).toEqual([after, ['SKILL.md']])
})

it.each([
  [{ 'skills/count/.skillignore': '/data/patients.csv' }, 'skills/count/data', 'skills/count/assets', 'skills/count'],
  [{ '.skillignore': 'data/' }, 'skills/count/data', 'skills/count/.data', 'skills/count'],
  [{ 'skills/.skillignore': '*.csv' }, 'skills', 'lab', 'lab/count'],
  [{ '.skillignore': 'skills/*/data/' }, 'skills', 'lab', 'lab/count'],
])('a move keeps the file out, and warns of nothing (%#)', async (files, from, to, skill) => {
  const { box, warnings } = await moved(files, from, to)
  expect([packedFrom(box, skill), warnings()]).toEqual([['SKILL.md'], []])
})

it.each([
  [{ 'skills/count/.skillignore': 'data/' }, 'skills/count/data', 'skills/count/assets', '"assets/"'],
  [{ '.skillignore': 'data/' }, 'skills/count/data/patients.csv', 'skills/count/patients.csv', '"patients.csv"'],
  [{ '.skillignore': '*.csv' }, '.skillignore', 'old.txt', '"data/patients.csv"'],
  [
    { 'skills/.skillignore': '*.csv', ...specialist('lab'), 'lab/skills/a/SKILL.md': skillText('a') },
    'skills/count',
    'lab/skills/count',
    '"skills/count/data/patients.csv"',
  ],
])('a move that gets a file packed names it (%#)', async (files, from, to, name) => {
  const { warnings } = await moved(files, from, to)
  await vi.waitFor(() => expect(warnings()).toEqual([expect.stringContaining(`${name} will no longer be ignored`)]))
})
