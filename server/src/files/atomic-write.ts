import * as fs from 'node:fs'
import { Refusal, causeOf, codeOf } from '../core/errors'
import { statOrNothing } from './disk-file'
import { baseName, joinPath, parentOf } from './paths'
import { renameWithRetries } from './rename'
import { realPathOf } from './select-files'
import { unwritableCause } from './windows-names'

let draftCount = 0

const unfinished = new Set<Draft>()
process.on('exit', () => unfinished.forEach((draft) => draft.discard()))

interface DraftOptions {
  executable?: boolean
  /** The destination is the user's own text: it stays as it is if it is read-only, or if it would change its owner. */
  isEdit?: boolean
}

/** A file being written beside its destination, which it takes whole or not at all. */
export class Draft {
  readonly path: string
  readonly #destination: string
  readonly #descriptor: number
  #open = true

  constructor(destination: string, { executable = false, isEdit = false }: DraftOptions = {}) {
    const existing = statOrNothing(destination)
    // Replacing a link would cut it from the file that the user means.
    this.#destination = existing ? realPathOf(destination) : destination
    const folder = parentOf(this.#destination)
    // The leading dot keeps a draft out of any package that is being read meanwhile.
    this.path = joinPath(folder, `.skillwright-${process.pid}-${Date.now().toString(36)}-${draftCount++}.tmp`)
    const unwritable = unwritableCause(baseName(destination))
    if (unwritable) throw this.#refusal(`it ${unwritable}`)
    if (existing && isEdit && isReadOnly(this.#destination, existing))
      throw this.#refusal(
        existing.mode & 0o200 && existing.uid !== process.getuid?.()
          ? 'only its owner may change it'
          : 'it is read-only',
      )
    this.#descriptor = this.#attempt(() => {
      fs.mkdirSync(folder, { recursive: true })
      return fs.openSync(this.path, 'wx', existing ? existing.mode & 0o777 : executable ? 0o777 : 0o666)
    })
    unfinished.add(this)
    if (!existing) return
    if (!takeOwner(this.#descriptor, existing) && isEdit) {
      this.discard()
      throw this.#refusal('it belongs to another user, and would become yours')
    }
    this.#attempt(() => fs.fchmodSync(this.#descriptor, existing.mode))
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
    unfinished.delete(this)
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
      throw this.#refusal(isMissingFolder(error) ? 'its folder cannot be created' : causeOf(error))
    }
  }

  #refusal(cause: string): Refusal {
    return new Refusal(`${baseName(this.#destination)} cannot be written: ${cause}.`, { cause })
  }
}

const isMissingFolder = (error: unknown): boolean =>
  codeOf(error) === 'ENOENT' && (error as NodeJS.ErrnoException).syscall === 'mkdir'

/** By its mode too, since an administrator may write to anything. */
function isReadOnly(path: string, { mode }: fs.Stats): boolean {
  try {
    fs.accessSync(path, fs.constants.W_OK)
    return (mode & 0o222) === 0
  } catch {
    return true
  }
}

/** Gives a new file the owner and group of an old one, as far as the system allows. Returns whether the owner is the same. */
function takeOwner(descriptor: number, { uid, gid }: fs.Stats): boolean {
  const draft = fs.fstatSync(descriptor)
  try {
    if (draft.uid !== uid || draft.gid !== gid) fs.fchownSync(descriptor, uid, gid)
    return true
  } catch {
    return draft.uid === uid
  }
}

export function refuseExisting(path: string): void {
  if (fs.lstatSync(path, { throwIfNoEntry: false }))
    throw new Refusal(`${baseName(path)} already exists, and was not changed.`)
}

export function writeAtomically(
  file: string,
  content: Uint8Array | string,
  options: DraftOptions & { replace: boolean },
): void {
  const draft = new Draft(file, options)
  try {
    draft.write(content)
    draft.commit(options)
  } finally {
    draft.discard()
  }
}
