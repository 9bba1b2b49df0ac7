import { spawnSync } from 'node:child_process'
import { Refusal } from '../core/errors'

export interface Move {
  from: string
  to: string
  /** The file is only copied, and the next move overwrites it, so that its path is never empty. */
  isCopy?: boolean
}

/** It prints how many moves it made. If the parent has died it makes none, since another writer may have started. */
const MOVER = `
const fs = require('node:fs')
const { parent, moves } = JSON.parse(fs.readFileSync(0, 'utf8'))
let done = 0
try {
  process.kill(parent, 0)
  for (const { from, to, isCopy } of moves) {
    if (isCopy) fs.copyFileSync(from, to, fs.constants.COPYFILE_EXCL)
    else if (moves[done - 1]?.isCopy || !fs.lstatSync(to, { throwIfNoEntry: false })) fs.renameSync(from, to)
    else break
    done++
  }
} finally {
  console.log('%d', done)
}`

/**
 * Node cannot exchange two folders in one step, so a kill between the two renames would leave neither in place. Here
 * a second process makes the moves, whose paths are absolute. It finishes them if this one is killed, and this one
 * undoes them if it is. Returns how many it made: the caller makes the rest, and words what stopped them.
 */
export function moveApart(moves: readonly Move[]): number {
  const options = {
    input: JSON.stringify({ parent: process.pid, moves }),
    env: { ...process.env, ELECTRON_RUN_AS_NODE: '1' },
    // A terminal that closes ends the whole group of processes.
    detached: process.platform !== 'win32',
    windowsHide: true,
  }
  const { pid, stdout } = spawnSync(process.execPath, ['-e', MOVER], options)
  if (!pid) return 0
  const count = /^\d+$/m.exec(stdout.toString())
  if (!count)
    throw new Refusal('Something stopped Skillwright while it was moving the files, so nothing was changed. Try again.')
  return Number(count[0])
}
