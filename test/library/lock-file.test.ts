import { spawnSync } from 'node:child_process'
import { readFileSync, rmSync } from 'node:fs'
import { expect, it } from 'vitest'
import { importPackages, previewImport } from '../../server/src/library/import'
import { sandbox } from '../support/sandbox'
import { DECIDED, FIRST, contentOf, libraryWithFirst } from './samples'

const LOCK = 'lib/skillwright.lock'
/** What format version 1 holds after the first sample's import. Every later release must read it. */
const VERSION_1 = readFileSync('test/library/version-1.lock', 'utf8')

it('is written in format version 1', async () => {
  expect((await libraryWithFirst()).box.text(LOCK)).toBe(VERSION_1)
})

it.each([
  ['as written', VERSION_1],
  ['with Windows line ends and a byte order mark', `\uFEFF${VERSION_1.replaceAll('\n', '\r\n')}`],
])('opens whole in version 1, %s', async (_, text) => {
  const { box, update } = await libraryWithFirst()
  box.write({ [LOCK]: text })
  const { specialist, skills } = await previewImport(update)
  expect([specialist.installed.edited, skills[0].installed.edited]).toEqual([false, false])
})

it('is not needed', async () => {
  const { box, update } = await libraryWithFirst()
  rmSync(box.path(LOCK))
  const { refused, specialist } = await importPackages({ ...update, ...DECIDED })
  expect([refused, specialist.installed.edited]).toEqual([null, null])
  expect(JSON.parse(box.text(LOCK)).specialists.microbiologist.version).toBe('1.1.0')
})

it.each([
  ['{ "version": 2 }', 'from a newer Skillwright'],
  [`<<<<<<< ours\n${VERSION_1}`, 'merge conflict'],
  ['{ "version": 1, "skills": { "a": 1 } }', 'has the wrong form'],
  [Buffer.from(`\uFEFF${VERSION_1}`, 'utf16le'), 'UTF-16'],
])('stops an import where it cannot be read: %#', async (text, message) => {
  const { box, library, update } = await libraryWithFirst()
  const before = contentOf(box.write({ [LOCK]: text }).path('lib'))
  await expect(importPackages({ ...update, ...DECIDED })).rejects.toThrow(message)
  expect(contentOf(library)).toEqual(before)
})

it.skipIf(process.platform === 'win32')('is refused at once where it is a named pipe', () => {
  const box = sandbox({ 'first.zip': FIRST })
  spawnSync('mkfifo', [box.path('skillwright.lock')])
  const { status, stderr } = box.run('import', 'first.zip', '--into', '.')
  expect([status, stderr]).toEqual([1, expect.stringContaining('not an ordinary file')])
})
