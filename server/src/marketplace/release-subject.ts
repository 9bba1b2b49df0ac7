import type { Fix } from '../core/diagnostic'
import type { CheckContext } from '../core/package'
import type { Finding, Rule } from '../core/rule'
import type { TreeFile } from '../files/tree-file'
import { type JsonFile, pathLabel, valueAt } from '../json/json-file'
import type { JsonPath } from '../syntax/json'
import { SUBMISSION_REFUSED } from './release-config'

/** Gives a file with any unsaved text laid over it. */
export type Opener = (path: string) => TreeFile

/** A `release.config.json` as its rules see it. */
export interface ReleaseSubject extends JsonFile, CheckContext {
  path: string
  open: Opener
}

export type ReleaseRule = Rule<ReleaseSubject>

/** The text at `path`, unless the schema has already found fault with it. */
export function textAt({ value, faults }: JsonFile, ...path: JsonPath): string | undefined {
  const text = valueAt(value, path)
  const isFaulty = faults.some((fault) => pathLabel(fault.path) === pathLabel(path))
  return typeof text === 'string' && !isFaulty ? text : undefined
}

export function indexesAt({ value }: { value: unknown }, key: string): number[] {
  const items = valueAt(value, [key])
  return Array.isArray(items) ? [...items.keys()] : []
}

export const refusedFor = (
  { document }: JsonFile,
  path: JsonPath,
  [cause, remedy]: [string, string],
  fixes?: Fix[],
): Finding => ({
  at: document.source.at(document.valueSpan(path)),
  subject: pathLabel(path),
  message: `${cause}, so ${SUBMISSION_REFUSED}. ${remedy}`,
  fixes,
})
