import { BufferFile } from '../files/buffer-file'
import { DiskFile } from '../files/disk-file'
import type { FileTree } from '../files/file-tree'
import { isWithin, relativePath } from '../files/paths'
import { MemoryFile, type TreeFile } from '../files/tree-file'

/** Content that stands in for files on disk: an editor's text, or the bytes that a fix would write. */
export class Overlay {
  readonly #contents: Map<string, string | Buffer>
  readonly #files = new WeakMap<TreeFile, { content: string | Buffer; file: TreeFile }>()

  constructor(contents: Iterable<[string, string | Buffer]> = []) {
    this.#contents = new Map(contents)
  }

  entries(): [string, string | Buffer][] {
    return [...this.#contents]
  }

  set(path: string, content: string | Buffer | undefined): void {
    if (content === undefined) this.#contents.delete(path)
    else this.#contents.set(path, content)
  }

  /** Throws where there is no such file on disk: a deleted file is gone, even while an editor still shows it. */
  readonly open = (path: string): TreeFile => this.#over(path, new DiskFile(path))

  coversAnyOf(folder: string): boolean {
    for (const path of this.#contents.keys()) if (isWithin(folder, path)) return true
    return false
  }

  apply(tree: FileTree): FileTree {
    if (!this.coversAnyOf(tree.root)) return tree
    const files = new Map(tree.files)
    for (const path of this.#contents.keys()) {
      const relative = isWithin(tree.root, path) ? relativePath(tree.root, path) : undefined
      const saved = relative === undefined ? undefined : files.get(relative)
      if (relative !== undefined && saved) files.set(relative, this.#over(path, saved))
    }
    return { ...tree, files }
  }

  #over(path: string, saved: TreeFile): TreeFile {
    const content = this.#contents.get(path)
    if (content === undefined) return saved
    const known = this.#files.get(saved)
    if (known?.content === content) return known.file
    const file = typeof content === 'string' ? unsaved(content, saved) : new MemoryFile(content, saved.executable)
    this.#files.set(saved, { content, file })
    return file
  }
}

const unsaved = (text: string, saved: TreeFile): TreeFile =>
  text === saved.decode().text ? saved : new BufferFile(text, saved)
