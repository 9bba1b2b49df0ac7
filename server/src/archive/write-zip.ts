import JSZip from 'jszip'
import { Refusal } from '../core/errors'
import type { TaskControl } from '../core/task'
import type { TreeFile } from '../files/tree-file'
import { levelsFor } from './compression'
import { reading, zipInput } from './zip-input'
import { ZipJoiner } from './zip-joiner'

/** Entry names and their files, in the order of the archive. */
export type ZipContent = readonly (readonly [name: string, file: TreeFile])[]

/** The earliest date that ZIP can hold, so that the same files always give the same bytes. */
const DATE = new Date(Date.UTC(1980, 0, 1))

/** jszip sets up some 10 KB for every entry before it writes the first, so it gets the entries a few at a time. */
const BATCH_ENTRIES = 128

/** No archive of these files is larger. */
export function sizeBound(content: ZipContent): number {
  let size = 22
  for (const [name, file] of content) size += 112 + 4 * Buffer.byteLength(name) + Math.ceil(file.size * 1.001)
  return size
}

/** Gives the archive to `write` in pieces, which it must not keep. Resolves to the archive's size. */
export async function writeZip(
  content: ZipContent,
  write: (piece: Uint8Array) => void,
  { signal, onProgress }: TaskControl = {},
): Promise<number> {
  if (content.length >= 0xffff || sizeBound(content) >= 0xffff_ffff)
    throw new Refusal('A ZIP archive holds fewer than 65,535 files and less than 4 GiB. Nothing was written.')
  const levelOf = levelsFor(content.map(([, file]) => file))
  const total = content.reduce((sum, [, file]) => sum + file.size, 0)
  const joiner = new ZipJoiner(write)
  let done = 0
  function onRead(count: number): void {
    onProgress?.({ label: 'Packing', done: (done += count), total })
    signal?.throwIfAborted()
  }

  function pack(batch: ZipContent): Promise<void> {
    return new Promise((resolve, reject) => {
      const zip = new JSZip()
      for (const [name, file] of batch) {
        const level = reading(name, () => levelOf(file))
        zip.file(name, zipInput(name, file, onRead, reject), {
          date: DATE,
          createFolders: false,
          unixPermissions: file.executable ? 0o100755 : 0o100644,
          compression: level === 0 ? 'STORE' : 'DEFLATE',
          compressionOptions: { level },
        })
      }
      const stream = zip.generateInternalStream({ type: 'uint8array', platform: 'UNIX' })
      stream.on('data', (piece, { currentFile }) => {
        try {
          if (currentFile === null) joiner.addDirectory(piece)
          else joiner.addEntries(piece)
        } catch (error) {
          stream.pause()
          reject(error instanceof Error ? error : new Error(String(error)))
        }
      })
      stream.on('error', reject).on('end', resolve).resume()
    })
  }

  for (let start = 0; start < content.length; start += BATCH_ENTRIES) {
    await pack(content.slice(start, start + BATCH_ENTRIES))
    joiner.endPart()
  }
  return joiner.end()
}
