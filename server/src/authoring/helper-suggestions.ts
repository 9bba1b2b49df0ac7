import { BUILT_IN_HELPERS } from '../open-science/helpers/sandbox'
import { isPython } from '../script/python'
import { callablesIn } from '../skill/helpers/export'
import { type JsonPath, spanOf } from '../syntax/json'
import type { Workspace } from '../workspace/workspace'
import { type OurJsonFile, skillAround } from './authored-file'
import { holds } from './frontmatter'

/** The values worth offering for the helper at `offset` of an `open-science.json`, by their place in its schema. */
export function helperSuggestions(
  workspace: Workspace,
  { source, json }: OurJsonFile,
  offset: number,
): [JsonPath, string[]][] {
  const tree = skillAround(workspace, source.file)?.tree
  if (!tree) return []
  const index = json.node(['helpers'])?.children?.findIndex((helper) => holds(spanOf(helper), offset)) ?? -1
  const textAt = (key: string): string => String(index < 0 ? '' : json.node(['helpers', index, key])?.value)
  const notYetIn = (key: string, names: string[]): string[] => {
    const items = index < 0 ? [] : (json.node(['helpers', index, key])?.children ?? [])
    return names.filter((name) => !items.some((item) => item.value === name && !holds(spanOf(item), offset)))
  }
  const skills = workspace.catalog.all('skill')
  const ids = new Set([...skills.flatMap(({ helpers = [] }) => helpers.map(({ id }) => id)), ...BUILT_IN_HELPERS])
  ids.delete(textAt('id'))
  const file = tree.files.get(textAt('implementation'))
  const publicNames = file ? callablesIn(file).filter((name) => !name.startsWith('_')) : []
  return [
    [['helpers', 0, 'id'], skills.flatMap(({ path, name }) => (path === tree.root ? name : []))],
    [['helpers', 0, 'implementation'], [...tree.files.keys()].filter(isPython)],
    [['helpers', 0, 'exports', 0], notYetIn('exports', publicNames)],
    [['helpers', 0, 'dependencies', 0], notYetIn('dependencies', [...ids])],
  ]
}
