import * as fs from 'node:fs'
import { codeOf } from '../core/errors'

/** What a rename fails with while a virus scanner, a search index or a file watcher has the file open. */
const HELD_OPEN = ['EPERM', 'EBUSY', ...(process.platform === 'win32' ? ['EACCES'] : [])]

/** In milliseconds, about three seconds in all. Most files are let go at once. */
const PAUSES = [10, 20, 50, 100, 200, 400, 800, 1500]

/**
 * Every rename goes through here, and waits for another program to let go of the file.
 * `assertStillSafe` runs before each try, since the disk may change during a pause.
 */
export function renameWithRetries(from: string, to: string, assertStillSafe?: () => void): void {
  for (let attempt = 0; ; attempt++) {
    assertStillSafe?.()
    try {
      return fs.renameSync(from, to)
    } catch (error) {
      const pause = PAUSES[attempt]
      if (pause === undefined || !HELD_OPEN.includes(codeOf(error) ?? '')) throw error
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pause)
    }
  }
}
