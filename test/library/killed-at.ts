import { spawnSync } from 'node:child_process'
import { resolve } from 'node:path'
import { PROGRAM, type Sandbox } from '../support/sandbox'

/** Runs the real program, which is killed ahead of its file operation number `at`. Returns whether it got that far. */
export function killedAt(box: Sandbox, at: number, args: string[]): boolean {
  const preload = ['-r', resolve('test/library/kill-at.cjs')]
  const env = { ...process.env, KILL_AT: String(at) }
  return spawnSync(process.execPath, [...preload, PROGRAM, ...args], { cwd: box.root, env }).status !== 0
}
