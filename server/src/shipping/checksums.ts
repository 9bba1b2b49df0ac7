import { compareText } from '../core/diagnostic'
import { MiB, quotePaths } from '../core/phrases'
import { readOrdinaryFile, statOrNothing } from '../files/disk-file'
import { joinPath, parentOf } from '../files/paths'
import type { Caution } from './preview-types'

export const CHECKSUMS_NAME = 'SHA256SUMS'

const MAX_BYTES = 16 * MiB

/** The digests that the file at `path` already lists, by file name, for the files that are still in its folder. */
function earlierDigests(path: string): (readonly [string, string])[] {
  const earlier = statOrNothing(path)?.isFile() ? readOrdinaryFile(path, MAX_BYTES).toString() : ''
  return [...earlier.matchAll(/^([0-9a-f]{64}) [ *](.+)$/gm)]
    .map(([, digest = '', name = '']) => [name, digest] as const)
    .filter(([name]) => statOrNothing(joinPath(parentOf(path), name)))
}

/** The archive of a Skill that was renamed or deleted would otherwise be released unnoticed. */
export function earlierArchives(path: string, written: readonly string[]): Caution[] {
  const names = earlierDigests(path).flatMap(([name]) => (written.includes(name) ? [] : name))
  const message = `The folder and its ${CHECKSUMS_NAME} also hold ${quotePaths(names)} from an earlier run. If that is out of date, delete it and package again.`
  return names.length > 0 ? [{ kind: 'earlier-archives', message, names }] : []
}

/** The text that `sha256sum` would write, by file name. Earlier lines stay as long as their files are in the folder. */
export function checksumsText(path: string, digests: ReadonlyMap<string, string>): string {
  return [...new Map([...earlierDigests(path), ...digests])]
    .sort(([a], [b]) => compareText(a, b))
    .map(([name, digest]) => `${digest}  ${name}\n`)
    .join('')
}
