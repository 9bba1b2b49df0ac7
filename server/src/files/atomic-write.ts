import * as fs from 'node:fs'
import { Refusal, causeOf, codeOf } from '../core/errors'
import { statOrNothing } from './disk-file'
import { baseName, joinPath, parentOf } from './paths'
import { renameWithRetries } from './rename'
import { realPathOf } from './select-files'

let draftCount = 0

/** A file being written beside its destination, which it takes whole or not at all. */
export class Draft {
  readonly path: string
  readonly #destination: string
  readonly #descriptor: number
  #open = true

  constructor(destination: string, { executable = false } = {}) {
    const existing = statOrNothing(destination)
    // Replacing a link would cut it from the file that the user means.
    this.#destination = existing ? realPathOf(destination) : destination
    const folder = parentOf(this.#destination)
    // The leading dot keeps a draft out of any package that is being read meanwhile.
    this.path = joinPath(folder, `.skillwright-${process.pid}-${Date.now().toString(36)}-${draftCount++}.tmp`)
    this.#descriptor = this.#attempt(() => {
      fs.mkdirSync(folder, { recursive: true })
      const descriptor = fs.openSync(this.path, 'wx', executable ? 0o777 : 0o666)
      if (existing) fs.fchmodSync(descriptor, existing.mode)
      return descriptor
    })
  }

  write(content: Uint8Array | string): void {
    this.#attempt(() => fs.writeFileSync(this.#descriptor, content))
  }

  /** Without `replace`, a file that is there by now stays. */
  commit({ replace }: { replace: boolean }): void {
    this.#attempt(() => fs.fsyncSync(this.#descriptor))
    this.#close()
    const assertVacant = replace ? undefined : (): void => refuseExisting(this.#destination)
    this.#attempt(() => renameWithRetries(this.path, this.#destination, assertVacant))
  }

  /** Harmless after `commit`, so it can stand in a `finally`. */
  discard(): void {
    this.#close()
    fs.rmSync(this.path, { force: true })
  }

  #close(): void {
    if (this.#open) fs.closeSync(this.#descriptor)
    this.#open = false
  }

  #attempt<T>(operation: () => T): T {
    try {
      return operation()
    } catch (error) {
      if (codeOf(error) === undefined) throw error
      throw new Refusal(`${baseName(this.#destination)} cannot be written: ${causeOf(error)}.`)
    }
  }
}

export function refuseExisting(path: string): void {
  if (fs.lstatSync(path, { throwIfNoEntry: false }))
    throw new Refusal(`${baseName(path)} already exists, and was kept.`)
}

export function writeAtomically(
  file: string,
  content: Uint8Array | string,
  options: { replace: boolean; executable?: boolean },
): void {
  const draft = new Draft(file, options)
  try {
    draft.write(content)
    draft.commit(options)
  } finally {
    draft.discard()
  }
}
