import * as fs from 'node:fs'
import { hostname, uptime } from 'node:os'
import { Refusal, causeOf, codeOf } from '../core/errors'
import { quotePath } from '../core/phrases'
import { statOrNothing } from '../files/disk-file'
import { baseName, joinPath } from '../files/paths'
import { STATE_FOLDER, placeIn } from './locations'

export class LibraryBusy extends Refusal {}

const CLAIM = /^writer-(\d+)-\d+@(.*)$/
/** Nothing can tell whether a process on another machine still runs. */
const FOREIGN_CLAIM_MILLISECONDS = 10 * 60_000
const ATTEMPTS = 4

export const isClaim = (name: string): boolean => CLAIM.test(name)

const thisHost = (): string => hostname().replace(/[^\w.-]/g, '_')
const heldHere = new Set<string>()
let claimCount = 0

/**
 * Each writer makes a claim of its own, then looks for others. Unlike with one shared file, no two writers can both
 * take over from a dead one. Returns the function that lets go.
 */
export function lockLibrary(library: string): () => void {
  const folder = placeIn(library, STATE_FOLDER)
  const own = `writer-${process.pid}-${claimCount++}@${thisHost()}`
  function release(): void {
    heldHere.delete(own)
    attemptTidying(() => fs.unlinkSync(joinPath(folder, own)))
    attemptTidying(() => fs.rmdirSync(folder))
  }

  for (let attempt = 1; ; attempt++) {
    try {
      fs.mkdirSync(folder, { recursive: true })
      fs.writeFileSync(joinPath(folder, own), '', { flag: 'wx' })
      heldHere.add(own)
      const others = fs.readdirSync(folder).filter((name) => name !== own && isClaim(name))
      const rival = others.find((name) => isLive(folder, name))
      if (rival) {
        throw new LibraryBusy(
          `Another Skillwright is changing this folder, so nothing was done. Try again when it has finished. If none is running, delete ${STATE_FOLDER}/${rival}.`,
        )
      }
      for (const name of others) fs.rmSync(joinPath(folder, name), { force: true })
      return release
    } catch (error) {
      release()
      // Two that start together see each other, or one removes the folder as the other enters it.
      const mayPass = error instanceof LibraryBusy || codeOf(error) === 'ENOENT'
      if (mayPass && attempt < ATTEMPTS)
        Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, Math.random() * 20)
      else throw error instanceof Refusal ? error : unchangeable(library, error)
    }
  }
}

function unchangeable(library: string, error: unknown): Refusal {
  // Missing folders have just been made, so what is still missing cannot exist.
  const cause = codeOf(error) === 'ENOENT' ? 'its drive is not there, or its name is not allowed' : causeOf(error)
  return new Refusal(`The folder ${quotePath(baseName(library) || library)} cannot be changed: ${cause}.`)
}

function isLive(folder: string, claim: string): boolean {
  const [, pid, host] = CLAIM.exec(claim) ?? []
  const age = Date.now() - (statOrNothing(joinPath(folder, claim))?.mtimeMs ?? 0)
  if (host !== thisHost()) return age < FOREIGN_CLAIM_MILLISECONDS
  if (Number(pid) === process.pid) return heldHere.has(claim)
  // After a restart, the number belongs to some other process.
  if (age > uptime() * 1000) return false
  try {
    return process.kill(Number(pid), 0)
  } catch (error) {
    return codeOf(error) === 'EPERM'
  }
}

/** Clean-up that may fail: the next writer tries again. */
export function attemptTidying(operation: () => void): void {
  try {
    operation()
  } catch (error) {
    if (codeOf(error) === undefined) throw error
  }
}
