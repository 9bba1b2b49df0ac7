import { Refusal, messageOf } from '../core/errors'
import { MiB } from '../core/phrases'
import { compareVersions } from '../core/version'
import { readOrdinaryFile, statOrNothing } from '../files/disk-file'
import { decodeText } from '../files/encoding'
import type { FileTree } from '../files/file-tree'
import { joinPath } from '../files/paths'
import { MemoryFile, type TreeFile } from '../files/tree-file'
import { valueAt } from '../json/json-file'
import type { CommittedFile } from '../marketplace/committed-files'
import type { JsonPath } from '../syntax/json'
import type { Origin } from './git'
import type { Answers, Question } from './submission-types'

/** What a submission is made from. */
export interface Material {
  /** The marketplace's checkout. */
  checkout: string
  /** The name of the Skill, or the id of the Specialist. */
  id: string
  /** What would be packed. */
  tree: FileTree
  origin: Origin
  /** What the commit holds of the package. */
  committed: CommittedFile[]
  answers: Answers
}

/** A submission that is ready to be written, unless it has questions. Its paths are relative to the checkout. */
export interface SubmissionDraft {
  questions: Question[]
  version: string
  /** It holds `release.config.json`. */
  folder: string
  /** By their paths in `folder`. */
  files: Map<string, TreeFile>
  /** What stands there now: an earlier version, or this version with the same or with other content. */
  standing: 'nothing' | 'earlier' | 'same' | 'different'
  /** Files outside `folder` that are written only where they are missing. */
  starters: Map<string, TreeFile>
  notes: string[]
  steps: string[]
}

/** A JSON file of the checkout, or undefined where there is none. A broken one may hold answers, so it is refused. */
export function readEarlier(checkout: string, path: string): unknown {
  const file = joinPath(checkout, path)
  try {
    return statOrNothing(file) && JSON.parse(decodeText(readOrdinaryFile(file, 16 * MiB)).text)
  } catch (error) {
    const cause = error instanceof SyntaxError ? 'it is not valid JSON' : messageOf(error)
    throw new Refusal(`${path} in the checkout cannot be read, as ${cause}. Mend it or remove it first.`)
  }
}

export function textIn(value: unknown, ...path: JsonPath): string | undefined {
  const text = valueAt(value, path)
  return typeof text === 'string' ? text : undefined
}

export function listIn(value: unknown, key: string): unknown[] {
  const list = valueAt(value, [key])
  return Array.isArray(list) ? list : []
}

/** What follows a `+` does not make a version higher. */
export const lowVersionProblem = (version: string, last: string | undefined): string | undefined =>
  last !== undefined && version !== last && compareVersions(version, last) <= 0
    ? `The checkout already has version ${last}, and ${version} is not higher. Give a higher version.`
    : undefined

const LINE_WIDTH = 80

/** Laid out as Prettier would, which both marketplaces demand: a list of texts takes one line if it fits. */
export function jsonFile(value: unknown): TreeFile {
  const text = JSON.stringify(value, null, 2).replace(
    /^(.*\[)\n((?: +".*\n)+) *(\],?)$/gm,
    (whole, ...parts: string[]) => {
      const [opening, items = '', closing] = parts
      const line = `${opening}${items.trim().replace(/\n +/g, ' ')}${closing}`
      return line.length <= LINE_WIDTH ? line : whole
    },
  )
  return new MemoryFile(`${text}\n`)
}
