import { createRequire } from 'node:module'
import { expect, it, onTestFinished, vi } from 'vitest'
import { writeAtomically } from '../../server/src/files/atomic-write'
import { renameWithRetries } from '../../server/src/files/rename'
import { sandbox } from '../support/sandbox'

const { watchFs } = createRequire(import.meta.url)('../library/watch-fs.cjs')

/** Makes the next renames fail with `code`. Returns the spy on the pauses, which take no time. */
function holdFiles(code, times, meanwhile = () => {}) {
  const pause = vi.spyOn(Atomics, 'wait').mockImplementation(() => (meanwhile(), 'timed-out'))
  const stopWatching = watchFs((operation) => {
    if (operation === 'renameSync' && times-- > 0) throw Object.assign(new Error(code), { code })
  })
  onTestFinished(() => {
    stopWatching()
    pause.mockRestore()
  })
  return pause
}

it.each(['EPERM', 'EBUSY'])('waits while a rename fails with %s', (code) => {
  const box = sandbox({ a: 'Old.' })
  const pause = holdFiles(code, 3)
  writeAtomically(box.path('a'), 'New.', { replace: true })
  expect([box.text('a'), pause.mock.calls.length]).toEqual(['New.', 3])
})

it('gives up within seconds, names the cause, and keeps the file', () => {
  const box = sandbox({ a: 'Old.' })
  const pause = holdFiles('EBUSY', Infinity)
  expect(() => writeAtomically(box.path('a'), 'New.', { replace: true })).toThrow('another program is using it')
  expect(pause.mock.calls.reduce((sum, [, , , milliseconds]) => sum + milliseconds, 0)).toBeLessThan(5000)
  expect(box.text('a')).toBe('Old.')
})

it('does not wait where waiting cannot help', () => {
  const box = sandbox({ a: 'Old.' })
  const pause = holdFiles('ENOSPC', 1)
  expect(() => renameWithRetries(box.path('a'), box.path('b'))).toThrow('ENOSPC')
  expect(pause).not.toHaveBeenCalled()
})

it('keeps a file that appears during a pause', () => {
  const box = sandbox()
  holdFiles('EPERM', 1, () => box.write({ a: 'Theirs.' }))
  expect(() => writeAtomically(box.path('a'), 'Ours.', { replace: false })).toThrow('already exists')
  expect(box.text('a')).toBe('Theirs.')
})
