import { KiB, MiB } from '../core/phrases'
import { DiskFile } from '../files/disk-file'
import type { FileTree } from '../files/file-tree'
import { TreeFile } from '../files/tree-file'

const MAX_FILE_BYTES = 64 * KiB
const MAX_HELD_BYTES = 32 * MiB

class HeldFile extends TreeFile {
  #bytes: Buffer | undefined

  constructor(private readonly file: TreeFile) {
    super(file.size, file.executable)
  }

  read(limit = this.size): Buffer {
    this.#bytes ??= this.file.read()
    return limit < this.size ? this.#bytes.subarray(0, limit) : this.#bytes
  }
}

/** Keeps small files once they are read, up to a total, so that checking and packing open each of them once. */
export class FileHolder {
  #held = 0

  holdSmallFiles(tree: FileTree): FileTree {
    const files = new Map(tree.files)
    for (const [path, file] of files) {
      if (!(file instanceof DiskFile) || file.size > MAX_FILE_BYTES || this.#held >= MAX_HELD_BYTES) continue
      this.#held += file.size
      files.set(path, new HeldFile(file))
    }
    return { ...tree, files }
  }
}
