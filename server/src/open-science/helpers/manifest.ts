import schema from '../../../../schemas/open-science.schema.json'
import validate from '../../../../schemas/open-science.schema.json?validator'
import { memoize } from '../../core/lazy'
import type { HelperIdentity } from '../../core/package'
import { type FileTree, sourceOf } from '../../files/file-tree'
import { type JsonFile, type JsonFormat, readJsonFile, valueAt } from '../../json/json-file'
import { JsonDocument } from '../../syntax/json'

export const HELPERS_NAME = 'open-science.json'

const FORMAT: JsonFormat = {
  schema,
  validate,
  consequence: 'Open-Science will refuse this Skill',
  toleratesByteOrderMark: true,
}

/** One entry of `helpers`. A value that breaks the schema is left out, or is null in a list, as it has its own fault. */
export interface Helper {
  index: number
  id?: string
  implementation?: string
  exports: (string | null)[]
  dependencies: (string | null)[]
}

export interface HelperManifest extends JsonFile {
  helpers: Helper[]
}

/** Undefined for a Skill that has no `open-science.json`, as most have none. */
export const helperManifestOf = memoize((tree: FileTree): HelperManifest | undefined => {
  const source = sourceOf(tree, HELPERS_NAME)
  if (!source) return undefined
  const json = readJsonFile(FORMAT, new JsonDocument(source), tree.files.get(HELPERS_NAME))
  const faulty = new Set(json.faults.map(({ path }) => path.join()))
  const listAt = (...path: (string | number)[]): number[] => {
    const list = valueAt(json.value, path)
    return Array.isArray(list) ? [...list.keys()] : []
  }
  const helpers = listAt('helpers').map((index): Helper => {
    const textAt = (...steps: (string | number)[]): string | undefined => {
      const path = ['helpers', index, ...steps]
      const value = valueAt(json.value, path)
      return typeof value === 'string' && !faulty.has(path.join()) ? value : undefined
    }
    const textsAt = (key: string): (string | null)[] =>
      listAt('helpers', index, key).map((at) => textAt(key, at) ?? null)
    return {
      index,
      id: textAt('id'),
      implementation: textAt('implementation'),
      exports: textsAt('exports'),
      dependencies: textsAt('dependencies'),
    }
  })
  return { ...json, helpers }
})

/** What the other Skills need to know of this one's helpers. */
export const helperIdentitiesOf = (tree: FileTree): HelperIdentity[] | undefined =>
  helperManifestOf(tree)?.helpers.flatMap(({ id, dependencies }) =>
    id === undefined ? [] : { id, dependencies: dependencies.filter((other) => other !== null) },
  )

/** The ids from `id` back to itself, where the dependency `first` leads there. */
export function cycleThrough(id: string, first: string, helpers: readonly HelperIdentity[]): string[] | undefined {
  const dependenciesOf = new Map(helpers.map((helper) => [helper.id, helper.dependencies]))
  const reachedFrom = new Map<string, string | undefined>([[first, undefined]])
  for (const at of reachedFrom.keys())
    for (const next of dependenciesOf.get(at) ?? []) if (!reachedFrom.has(next)) reachedFrom.set(next, at)
  if (!reachedFrom.has(id)) return undefined
  const backwards: string[] = []
  for (let at: string | undefined = id; at !== undefined; at = reachedFrom.get(at)) backwards.push(at)
  return [id, ...backwards.reverse()]
}
