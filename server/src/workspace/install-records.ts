// The format of the file in which `install` records what it put in a host's folder.
import { posix } from 'node:path'
import { Refusal, codeOf } from '../core/errors'
import { MiB } from '../core/phrases'
import { readOrdinaryFile } from '../files/disk-file'
import { isWithin, joinPath, relativePath } from '../files/paths'
import { isMap } from '../syntax/yaml-block'

/** From the folder that holds the host's folder of Skills, which is called the root here. */
export const INSTALL_RECORDS = '.skillwright/installed.json'

const FORMAT_VERSION = 1
const MAX_BYTES = 64 * MiB

export interface InstallRecord {
  /** The folder that it was copied from, which may lie in an archive. */
  source: string
  digest: string
  /** Where someone else's Skill went that the copy replaced, from the root. */
  replaced?: string
}

/** By each copy's path from the root. */
export type InstallRecords = Map<string, InstallRecord>

const isRecord = (value: unknown): value is InstallRecord =>
  isMap(value) &&
  typeof value.source === 'string' &&
  typeof value.digest === 'string' &&
  ['string', 'undefined'].includes(typeof value.replaced)

const withSources = (records: Iterable<[string, InstallRecord]>, spell: (source: string) => string): InstallRecords =>
  new Map([...records].map(([path, record]) => [path, { ...record, source: spell(record.source) }]))

export function readInstallRecords(root: string): InstallRecords {
  const file = joinPath(root, INSTALL_RECORDS)
  const absolute = (source: string): string => (/^([a-z]:)?\//.test(source) ? source : posix.join(root, source))
  try {
    const value: unknown = JSON.parse(new TextDecoder().decode(readOrdinaryFile(file, MAX_BYTES)))
    const skills = isMap(value) && value.version === FORMAT_VERSION && value.skills
    if (isMap(skills) && Object.values(skills).every(isRecord))
      return withSources(Object.entries(skills as Record<string, InstallRecord>), absolute)
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return new Map()
  }
  throw new Refusal(
    `${file} is damaged, or comes from a newer Skillwright. Update Skillwright, or delete that file, which only records the Skills that were installed.`,
  )
}

/** A source under `base`, the project or the home folder, is written as a relative path, so that `base` can move. */
export function installRecordsText(records: InstallRecords, { root, base }: { root: string; base: string }): string {
  const stored = (source: string): string =>
    isWithin(base, root) && isWithin(base, source) ? relativePath(root, source) : source
  const skills = Object.fromEntries(withSources(records, stored))
  return `${JSON.stringify({ version: FORMAT_VERSION, skills }, null, 2)}\n`
}
