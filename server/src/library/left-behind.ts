import { quotePath, quotePaths } from '../core/phrases'
import { FolderReader } from '../files/folder-reader'
import { isLitter } from '../files/litter'
import { ancestry, baseName, isWithin, joinPath, parentOf, relativePath } from '../files/paths'
import type { Judgement } from '../judging/judgement'
import { PROFILE_NAME } from '../open-science/specialist-files'
import { SKIPPED_FOLDERS } from '../workspace/discovery'

/** What a Claude Code plugin keeps beside its Skills, by name. */
const PLUGIN_PARTS = new Set(['.mcp.json', 'agents', 'commands', 'hooks'])

const adviceOn = (part: string, first: string): string =>
  part === '.mcp.json'
    ? `To turn its MCP servers into Connector templates, ${first}run "skillwright import" on that file, or Import Connectors from an MCP Client… in the editor.`
    : `Open-Science has no place for a plugin's ${part}.`

const MAX_NAMED = 20

/** Sentences that name what lies beside the packages in a folder or an archive, and is therefore not imported. */
export function leftBehind(top: string, isFolder: boolean, { candidates, leftOut }: Judgement): string[] {
  const packages = new Set(candidates.map(({ report }) => report.path))
  const holders = new Set(
    [...packages].flatMap((path) => [...ancestry(parentOf(path))].filter((at) => isWithin(top, at))),
  )
  const folders = new FolderReader()
  const listed = (folder: string): string[] => folders.listOrNothing(folder).map(({ name }) => joinPath(folder, name))
  const outside = [...leftOut.map(({ path }) => path), ...(isFolder ? [...holders].flatMap(listed) : [])].filter(
    (path) => !holders.has(path) && ![...ancestry(path)].some((at) => packages.has(at)),
  )
  const specialists = new Set(
    isFolder
      ? outside.filter((path) => folders.has(path, PROFILE_NAME))
      : outside.flatMap((path) => (baseName(path) === PROFILE_NAME ? parentOf(path) : [])),
  )
  const isOfSpecialist = (path: string): boolean =>
    [...specialists].some((folder) => isWithin(folder, path) || (isFolder && isWithin(path, folder)))
  // A folder with no package in it is named once, in place of all its files.
  const outermost = (path: string): string => [...ancestry(path)].find((at) => holders.has(parentOf(at))) ?? path
  const rest = [...new Set(outside.filter((path) => !isOfSpecialist(path)).map(outermost))]
    .filter((path) => !isLitter(baseName(path)) && !SKIPPED_FOLDERS.has(baseName(path)))
    .map((path) => relativePath(top, path))
    .sort()

  const others = rest.filter((path) => !PLUGIN_PARTS.has(baseName(path)))
  const first = isFolder ? '' : 'unpack the archive and '
  return [
    ...[...specialists].map((path) => {
      const place = quotePath(relativePath(top, path).replace(/!$/, ''))
      return `The Specialist in ${place} is left behind. To take it too, ${first}run "skillwright import" on that alone.`
    }),
    ...rest
      .filter((path) => PLUGIN_PARTS.has(baseName(path)))
      .map((path) => `${quotePath(path)} is left behind. ${adviceOn(baseName(path), first)}`),
    ...(others.length > 0 ? [`Whatever is not part of a Skill is left behind: ${quotePaths(others, MAX_NAMED)}.`] : []),
  ]
}
