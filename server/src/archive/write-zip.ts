import { Refusal, causeOf, codeOf } from '../core/errors'
import { MiB } from '../core/phrases'
import type { TaskControl } from '../core/task'
import type { TreeFile } from '../files/tree-file'
import { type PackedFile, packing } from './compression'
import { zipOf } from './jszip'
import { Pacer } from './pacer'
import { ZipJoiner } from './zip-joiner'
import { type ZipContent, sizeBound } from './zip-size'

/** jszip holds all that it is given, and sets up some 10 KB for each entry, so it gets a few at a time. */
const BATCH = { entries: 128, bytes: 4 * MiB }

/** Gives the archive to `write` in pieces, which it must not keep. Resolves to the archive's size. */
export async function writeZip(
  content: ZipContent,
  write: (piece: Uint8Array) => void,
  control: TaskControl = {},
): Promise<number> {
  if (content.length >= 0xffff || sizeBound(content) >= 0xffff_ffff)
    throw new Refusal('A ZIP archive holds fewer than 65,535 files and less than 4 GiB. Nothing was written.')
  const total = content.reduce((sum, [, file]) => sum + file.size, 0)
  const [joiner, pacer] = [new ZipJoiner(write), new Pacer(control)]
  let [done, written] = [0, 0]
  async function packFile(name: string, file: TreeFile): Promise<PackedFile> {
    for (const work = packing(name, file); ;) {
      const step = work.next()
      if (step.done) return step.value
      done += step.value
      if (pacer.isDue || done === total) await pacer.turn('Packing', done, total)
    }
  }

  const batch: PackedFile[] = []
  for (const [index, [name, file]] of content.entries()) {
    try {
      batch.push(await packFile(name, file))
    } catch (error) {
      if (control.signal?.aborted || codeOf(error) === undefined) throw error
      throw new Refusal(`${name} cannot be read: ${causeOf(error)}. Nothing was written.`)
    }
    if (batch.length < BATCH.entries && done - written < BATCH.bytes && index < content.length - 1) continue
    await addPart(joiner, batch.splice(0))
    written = done
  }
  control.signal?.throwIfAborted()
  return joiner.end()
}

async function addPart(joiner: ZipJoiner, files: PackedFile[]): Promise<void> {
  await new Promise<void>((resolve, reject) => {
    const stream = zipOf(files)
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
  joiner.endPart()
}
