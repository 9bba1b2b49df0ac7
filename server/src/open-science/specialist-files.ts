import manifestSchema from '../../../schemas/manifest.schema.json'
import validateManifest from '../../../schemas/manifest.schema.json?validator'
import profileSchema from '../../../schemas/specialist.schema.json'
import validateProfile from '../../../schemas/specialist.schema.json?validator'
import { memoize } from '../core/lazy'
import { type FileTree, subtree } from '../files/file-tree'
import type { JsonShape } from '../json/json-file'
import { isMap } from '../syntax/yaml-block'

export const MANIFEST_NAME = 'manifest.json'
export const PROFILE_NAME = 'specialist.json'
export const SKILLS_FOLDER = 'skills'

export const MANIFEST_SHAPE = {
  schema: manifestSchema,
  validate: validateManifest,
  toleratesByteOrderMark: true,
} satisfies JsonShape

export const PROFILE_SHAPE: JsonShape = {
  schema: profileSchema,
  validate: validateProfile,
  toleratesByteOrderMark: true,
  prepare: (value) => (isMap(value) && typeof value.name === 'string' ? { ...value, name: value.name.trim() } : value),
}

/** A field's text, where it has one that is not blank. */
export function textOf(json: { value: unknown } | undefined, key: string): string | null {
  const value = isMap(json?.value) ? json.value[key] : undefined
  return typeof value === 'string' && value.trim() !== '' ? value : null
}

/** Each folder in `skills/` by its name, in order. */
export const bundledFolders = memoize((tree: FileTree): ReadonlyMap<string, FileTree> => {
  const names = new Set<string>()
  for (const path of tree.files.keys()) {
    const [top, name, below] = path.split('/', 3)
    if (top === SKILLS_FOLDER && name && below !== undefined) names.add(name)
  }
  return new Map([...names].sort().map((name) => [name, subtree(tree, `${SKILLS_FOLDER}/${name}`)]))
})

/** Many tools write a `manifest.json`, and most with an `id` or a `version`, so only the format's rarer keys count. */
export const isOurManifest = (text: string): boolean =>
  /"exported_?with_?app_?version"\s*:/i.test(text) || (/"schema_version"\s*:/.test(text) && /"id"\s*:/.test(text))
