import { cpSync, rmSync, utimesSync } from 'node:fs'
import { createRequire } from 'node:module'
import { describe, expect, it } from 'vitest'
import { Refusal } from '../../server/src/core/errors'
import { importPackages } from '../../server/src/library/import'
import { recoverLibrary } from '../../server/src/library/journal'
import { previewRemoval, removeSpecialist } from '../../server/src/library/remove'
import { lockLibrary } from '../../server/src/library/writer-lock'
import { sandbox } from '../support/sandbox'
import { killedAt } from './killed-at'
import { DECIDED, contentOf, libraryWithFirst } from './samples'

const { watchFs } = createRequire(import.meta.url)('./watch-fs.cjs')

const NEVER_PACKED = {
  'lib/skills/count/.git/HEAD': 'ref',
  'lib/skills/count/.env': 'A=1',
  'lib/specialists/microbiologist/.env': 'B=2',
}

const ACTIONS = {
  import: ({ update }) => ({
    run: () => importPackages({ ...update, ...DECIDED }),
    args: ['import', 'second.zip', '--into', 'lib', '--choose', 'count=incoming', '--overwrite'],
  }),
  removal({ specialist }) {
    const { revision } = previewRemoval(specialist)
    return {
      run: () => removeSpecialist({ ...specialist, skills: ['count'], expect: revision }),
      args: ['remove', specialist.path, '--library', 'lib', '--skills', 'count', '--expect', revision],
    }
  },
}

/** Runs the action once, to learn its result and its operations. `reset` puts the library back. */
async function rehearsed(name: string) {
  const made = await libraryWithFirst()
  const { box, library } = made
  box.write(NEVER_PACKED)
  const action = ACTIONS[name](made)
  cpSync(library, box.path('saved'), { recursive: true })
  const reset = () => {
    rmSync(library, { recursive: true })
    cpSync(box.path('saved'), library, { recursive: true })
  }
  const [before, operations] = [contentOf(library), [] as string[]]
  const stop = watchFs((operation) => operations.push(operation))
  await action.run().finally(stop)
  const after = contentOf(library)
  expect(after).not.toEqual(before)
  expect(operations.filter((operation) => operation === 'renameSync').length).toBeGreaterThanOrEqual(4)
  return { box, library, ...action, before, after, operations, reset }
}

describe.each(Object.keys(ACTIONS))('the %s', (name) => {
  it.each([
    ['each file operation fails in turn', (count, at) => count === at],
    ['the disk fails for good, from each file operation on', (count, at) => count >= at],
  ])('is whole or absent when %s', async (_, fails) => {
    const { library, run, before, after, operations, reset } = await rehearsed(name)
    for (let at = 1; at <= operations.length; at++) {
      reset()
      let count = 0
      const stop = watchFs(() => {
        if (fails(++count, at)) throw Object.assign(new Error('ENOSPC: no space left'), { code: 'ENOSPC' })
      })
      const error = await run()
        .then(
          () => null,
          (thrown) => thrown,
        )
        .finally(stop)
      recoverLibrary(library)
      const step = `${at} ${operations[at - 1]}`
      expect(contentOf(library), step).toEqual(error ? before : after)
      if (!error) continue
      expect(error, step).toBeInstanceOf(Refusal)
      await run()
      expect(contentOf(library), step).toEqual(after)
    }
  })

  it('is whole or absent once it is recovered, wherever the real process is killed', async () => {
    const { box, library, args, run, before, after, operations, reset } = await rehearsed(name)
    const seen = new Set<string>()
    for (let at = 1; at <= operations.length; at++) {
      reset()
      expect(killedAt(box, at, args)).toBe(true)
      const isOpen = box.exists('lib/.skillwright/journal.json')
      for (const path of Object.keys(NEVER_PACKED)) expect(box.exists(path) || name === 'removal', path).toBe(true)
      if (isOpen) expect(recoverLibrary(library)).toBe('mended')
      expect([before, after]).toContainEqual(contentOf(library))
      const isDone = JSON.stringify(contentOf(library)) === JSON.stringify(after)
      seen.add(isOpen ? 'undone' : isDone ? 'done' : 'not begun')
      if (!isDone) await run()
      expect(contentOf(library)).toEqual(after)
    }
    expect([...seen]).toEqual(['not begun', 'undone', 'done'])
  })
})

describe('a second writer', () => {
  it('is refused while the first runs', async () => {
    const { box, library } = await libraryWithFirst()
    const before = contentOf(library)
    const { args } = ACTIONS.import({ update: {} })
    const release = lockLibrary(library)
    expect(box.run(...args)).toMatchObject({ status: 1, stderr: expect.stringContaining('Another Skillwright') })
    expect(contentOf(library)).toEqual(before)
    release()
    expect(box.run(...args).status).toBe(0)
  })

  it('waits for a claim from another machine to age', async () => {
    const { box, update } = await libraryWithFirst()
    const claim = 'lib/.skillwright/writer-1-0@elsewhere'
    box.write({ [claim]: '' })
    await expect(importPackages({ ...update, ...DECIDED })).rejects.toThrow('writer-1-0@elsewhere')
    utimesSync(box.path(claim), 1, 1)
    expect((await importPackages({ ...update, ...DECIDED })).refused).toBeNull()
  })
})

describe('nothing is written outside the library', () => {
  it.each(['skills', 'specialists', '.skillwright'])('through a link named %s', async (name) => {
    const { box } = await libraryWithFirst({ 'outside/keep.txt': 'x', [`other/${name}`]: { linkTo: '../outside' } })
    const { status, stdout, stderr } = box.run('import', 'first.zip', '--into', 'other')
    expect([status, stdout + stderr]).toEqual([1, expect.stringContaining('leads out of the library')])
    expect(contentOf(box.path('outside'))).toEqual({ 'keep.txt': 'x' })
  })

  it('by a journal that came with the folder', async () => {
    const { box, library } = await libraryWithFirst()
    const moves = [{ from: '../stolen', to: 'skills/count' }]
    box.write({ 'lib/.skillwright/journal.json': JSON.stringify({ version: 1, moves, folders: [] }) })
    expect(() => recoverLibrary(library)).toThrow('could lead out of the library or into a .git folder')
    expect(box.exists('stolen')).toBe(false)
  })

  it.each([
    ['takes from outside', [{ from: 'taken', to: 'out/keep.txt' }]],
    ['gives to outside', [{ from: 'out/given', to: 'note.txt' }]],
    [
      'first moves a link into place',
      [
        { from: 'later/given', to: 'note.txt' },
        { from: 'later', to: 'out' },
      ],
    ],
    ['reaches .git through a link', [{ from: 'hooks/pre-commit', to: 'note.txt' }]],
    ['has an absolute path', [{ from: 'taken', to: 'ROOT/outside/keep.txt' }]],
  ])('by a journal that %s', (_, moves) => {
    const box = sandbox({ 'outside/keep.txt': 'x', 'lib/note.txt': 'y', 'lib/.git/hooks/sample': 'z' })
    box.write({
      'lib/out': { linkTo: '../outside' },
      'lib/hooks': { linkTo: '.git/hooks' },
      'lib/.skillwright/journal.json': JSON.stringify({ version: 1, moves, folders: [] }).replace('ROOT', box.root),
    })
    expect(() => recoverLibrary(box.path('lib'))).toThrow(Refusal)
    expect([contentOf(box.path('outside')), box.exists('lib/note.txt')]).toEqual([{ 'keep.txt': 'x' }, true])
  })
})
