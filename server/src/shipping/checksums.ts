import { compareText } from '../core/diagnostic'
import { Refusal } from '../core/errors'
import { MiB } from '../core/phrases'
import { readOrdinaryFile, statOrNothing } from '../files/disk-file'
import { baseName, joinPath, parentOf } from '../files/paths'
import { realPathOf } from '../files/select-files'

export const CHECKSUMS_NAME = 'SHA256SUMS'

const MAX_BYTES = 16 * MiB

const LINE = /^([0-9a-f]{64}) [ *](.+)$/gm

const textAt = (path: string): string =>
  statOrNothing(path)?.isFile() ? readOrdinaryFile(path, MAX_BYTES).toString() : ''

/** The digests that the file at `path` already lists, by file name, for the files that are still in its folder. */
const earlierDigests = (path: string): (readonly [string, string])[] =>
  [...textAt(path).matchAll(LINE)]
    .map(([, digest = '', name = '']) => [name, digest] as const)
    .filter(([name]) => statOrNothing(joinPath(parentOf(path), name)))

/** A write goes through a link, and the user has agreed to replace only a list of checksums. */
export function refuseLinkToOtherText(path: string): void {
  const real = statOrNothing(path) && baseName(realPathOf(path))
  if (real && real !== CHECKSUMS_NAME && textAt(path).replace(LINE, '').trim() !== '')
    throw new Refusal(
      `Nothing was written, as ${CHECKSUMS_NAME} is a link to ${real}, which holds more than checksums. Remove the link.`,
    )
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
