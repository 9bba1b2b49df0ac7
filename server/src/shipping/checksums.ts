import { compareText } from '../core/diagnostic'
import { MiB } from '../core/phrases'
import { readOrdinaryFile, statOrNothing } from '../files/disk-file'
import { joinPath, parentOf } from '../files/paths'

export const CHECKSUMS_NAME = 'SHA256SUMS'

const MAX_BYTES = 16 * MiB

/** The digests that the file at `path` already lists, by file name, for the files that are still in its folder. */
function earlierDigests(path: string): (readonly [string, string])[] {
  const earlier = statOrNothing(path)?.isFile() ? readOrdinaryFile(path, MAX_BYTES).toString() : ''
  return [...earlier.matchAll(/^([0-9a-f]{64}) [ *](.+)$/gm)]
    .map(([, digest = '', name = '']) => [name, digest] as const)
    .filter(([name]) => statOrNothing(joinPath(parentOf(path), name)))
}

/** The archives that the file at `path` lists, and that are still in its folder. */
export const listedArchives = (path: string): string[] => earlierDigests(path).map(([name]) => name)

/** The text that `sha256sum` would write, by file name. Earlier lines stay as long as their files are in the folder. */
export function checksumsText(path: string, digests: ReadonlyMap<string, string>): string {
  return [...new Map([...earlierDigests(path), ...digests])]
    .sort(([a], [b]) => compareText(a, b))
    .map(([name, digest]) => `${digest}  ${name}\n`)
    .join('')
}
