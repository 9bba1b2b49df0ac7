import { type BuiltIns, builtInsWith } from '../core/built-ins'
import { type Diagnostic, compareText, wholeFile } from '../core/diagnostic'
import { Refusal } from '../core/errors'
import { lazy } from '../core/lazy'
import { type CheckContext, EMPTY_CATALOG, type HelperHolder } from '../core/package'
import { formatCount } from '../core/phrases'
import { checkFailed, diagnose } from '../core/rule'
import { TARGETS, type Target } from '../core/target'
import { statOrNothing } from '../files/disk-file'
import type { FileTree } from '../files/file-tree'
import { SETTINGS_NAME } from '../files/own-names'
import { ancestry, baseName, isWithin, joinPath, parentOf, toEnginePath } from '../files/paths'
import { DiskView } from '../files/select-files'
import type { LeftOut } from '../judging/judgement'
import { HELPERS_NAME, helperIdentitiesOf } from '../open-science/helpers/manifest'
import { releaseWith } from '../open-science/release'
import { skillVerdict } from '../open-science/skill-verdict'
import { isReadableFolder } from '../workspace/check'
import { MAX_PACKAGES } from '../workspace/discover-all'
import { type PackageLocation, discover, folderKind, isLoneFile, isMarkerName } from '../workspace/discovery'
import { selectPackageFiles } from '../workspace/load-package'
import { misnamedFileAt } from '../workspace/rules/document-misnamed'
import type { Settings } from '../workspace/settings'
import { Workspace, type WorkspaceOptions } from '../workspace/workspace'
import { FileHolder } from './file-holder'

/** The packages that go into an archive: one Specialist, or any number of Skills. */
export interface Sources {
  /** The one package, or the folder that holds all the paths. */
  folder: string
  kind: 'skill' | 'specialist'
  roots: string[]
  treeOf(root: string): FileTree
  /** The hosts that one package is meant for. */
  targetsOf(root: string): readonly Target[]
  /** Each package is judged alone, as the importer judges it. The targets and built-ins are those of all the packages. */
  context: CheckContext
  settingsOf: (file: string) => Settings
  /** The faults of the search and of the settings. */
  diagnostics: Diagnostic[]
  leftOut: LeftOut[]
  /** The folders that the settings kept from being searched. */
  excluded?: string[]
}

/** Where a search that found nothing has looked. */
export const whereSought = ({ excluded = [] }: Sources): string =>
  `in this folder or under it${excluded.length > 0 ? `, apart from what "exclude" in ${SETTINGS_NAME} leaves out` : ''}`

/** A file such as a README, which `group/*` brings along, is a stray. Strays alone are refused. */
function sortPaths(paths: readonly string[]): { folders: string[]; strays: string[] } {
  const [folders, strays] = [new Set<string>(), new Set<string>()]
  for (const given of paths) {
    const path = toEnginePath(given)
    if (isReadableFolder(given)) folders.add(path)
    else if (isMarkerName(baseName(path))) folders.add(parentOf(path))
    else strays.add(path)
  }
  const [stray] = strays
  if (folders.size === 0 && stray !== undefined)
    throw new Refusal(
      `${baseName(stray)} is a file. Give a package's folder, or one with Skills under it.${/\.json$/i.test(stray) ? ' To share a Connector template, send the file itself. To give it to a client, use "export".' : ''}`,
    )
  return { folders: [...folders], strays: [...strays] }
}

const commonFolder = ([first = '', ...others]: readonly string[]): string =>
  [...ancestry(first)].find((folder) => others.every((other) => isWithin(folder, other))) ?? first

/** One archive goes to all the hosts that any of its Skills is meant for. */
export const allOf = (targets: readonly Target[]): Target[] => TARGETS.filter((target) => targets.includes(target))

/** Skills that go out together may each get an archive or a folder of their own, and still share their helpers. */
function helperHolderAt(root: string, treeOf: Sources['treeOf']): HelperHolder[] {
  if (!statOrNothing(joinPath(root, HELPERS_NAME))) return []
  try {
    const tree = treeOf(root)
    const { name, installsAs } = skillVerdict(tree, releaseWith(builtInsWith()))
    return name === null || installsAs === null ? [] : [{ name, path: root, helpers: helperIdentitiesOf(tree) }]
  } catch {
    // A Skill that cannot be read is reported in its own turn, and stays out.
    return []
  }
}

export function findSources(paths: readonly string[], options: WorkspaceOptions): Sources {
  const workspace = new Workspace(options)
  const view = new DiskView()
  const excluded = new Set<string>()
  const searcher = { ...workspace.searcher(view), onExcluded: (folder: string) => void excluded.add(folder) }
  const { folders, strays } = sortPaths(paths)
  const found = new Map<string, PackageLocation>()
  const diagnostics: Diagnostic[] = []
  for (const folder of folders) {
    const kind = folderKind(folder, searcher)
    for (const item of kind ? [{ kind, path: folder }] : discover(folder, searcher, folders)) {
      if (item?.kind === 'unreadable') {
        const message = `This folder cannot be searched for Skills: ${item.cause}.`
        diagnostics.push(diagnose(checkFailed, { at: wholeFile(item.path), message }))
      } else if (item?.kind === 'misnamed') diagnostics.push(misnamedFileAt(item.path))
      else if (item && !isLoneFile(item.kind)) found.set(item.path, item)
      if (found.size > MAX_PACKAGES) throw new Refusal(`Skillwright stops at ${formatCount(MAX_PACKAGES)} packages.`)
    }
  }

  const all = [...found.values()].sort((a, b) => compareText(a.path, b.path))
  const specialists = all.filter(({ kind }) => kind === 'specialist')
  const isAmongOthers = specialists.length === all.length || specialists.some(({ path }) => folders.includes(path))
  if (all.length > 1 && isAmongOthers)
    throw new Refusal('A Specialist needs an archive of its own. Give its folder alone.')
  const chosen = all.length === 1 ? all : all.filter(({ kind }) => kind === 'skill')
  const folder = all.length === 1 && all[0] ? all[0].path : commonFolder(folders)

  const holder = new FileHolder()
  const common = workspace.settings.forFolder(folder)
  const settings = new Map(chosen.map((location) => [location.path, workspace.settingsOf(location)]))
  const kind = chosen[0]?.kind === 'specialist' ? 'specialist' : 'skill'
  const roots = chosen.map(({ path }) => path)
  const targetsOf = (path: string): readonly Target[] => workspace.targetsOf({ kind, path })
  const treeOf = (root: string): FileTree => workspace.overlay.apply(selectPackageFiles(root, { view }))
  const added = (key: keyof BuiltIns): string[] =>
    [...new Set(settings.values())].flatMap(({ value }) => value.builtIns?.[key] ?? [])
  return {
    folder,
    kind,
    roots,
    targetsOf,
    treeOf: (root) => holder.holdSmallFiles(treeOf(root)),
    context: {
      targets: allOf((roots.length > 0 ? roots : [folder]).flatMap(targetsOf)),
      builtIns: builtInsWith({ skills: added('skills'), connectors: added('connectors') }),
      catalog: EMPTY_CATALOG,
      helpersBeside: lazy(() => roots.flatMap((root) => helperHolderAt(root, treeOf))),
    },
    settingsOf: (file) => settings.get([...ancestry(file)].find((path) => settings.has(path)) ?? '') ?? common,
    diagnostics: [...diagnostics, ...workspace.generalDiagnostics()],
    excluded: [...excluded],
    leftOut: [
      ...all
        .filter(({ path }) => !settings.has(path))
        .map(({ path }) => ({ path, isFolder: true, reason: 'a Specialist needs an archive of its own' })),
      ...strays
        .filter((path) => !chosen.some((location) => isWithin(location.path, path)))
        .map((path) => ({ path, isFolder: false, reason: 'it is a file outside every Skill' })),
    ],
  }
}
