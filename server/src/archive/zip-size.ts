import { type Budget, type Limit, spend } from '../core/budget'
import { memoize } from '../core/lazy'
import { finish } from '../core/task'
import type { TreeFile } from '../files/tree-file'
import { packing } from './compression'
import { END_RECORD } from './records'

/** Entry names and their files, in the order of the archive. */
export type ZipContent = readonly (readonly [name: string, file: TreeFile])[]

/** An entry's two headers. Each repeats a name that is not ASCII in a field of 9 more bytes. */
function headerSize(name: string): number {
  const bytes = Buffer.byteLength(name)
  return 30 + 46 + 2 * (bytes === name.length ? bytes : 2 * bytes + 9)
}

/** Deflate adds a few bytes to each block that it cannot make smaller. */
const mostPacked = ({ size }: TreeFile): number => Math.ceil(size * 1.001) + 16

const packedSize = memoize((file: TreeFile): number => finish(packing('', file)).bytes.length)

/** No archive of these files is larger. */
export const sizeBound = (content: ZipContent): number =>
  content.reduce<number>((size, [name, file]) => size + headerSize(name) + mostPacked(file), END_RECORD.bytes)

/**
 * The size of the archive that `writeZip` gives, to the byte where it exceeds the limit. The largest files are
 * compressed first, and only until the rest is sure to fit.
 */
export function zipSizeAgainst(content: ZipContent, limit: Limit): Budget {
  let size = sizeBound(content)
  const files = size <= limit.limit ? [] : content.map(([, file]) => file).sort((a, b) => b.size - a.size)
  for (const file of files) {
    size -= mostPacked(file) - packedSize(file)
    if (size <= limit.limit) break
  }
  return spend(size <= limit.limit ? { ...limit, label: `${limit.label} (at most)` } : limit, size)
}
