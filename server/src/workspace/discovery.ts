import type { Dirent } from 'node:fs'
import { isTemplate, mayBeTemplate } from '../connector/recognize'
import { causeOf } from '../core/errors'
import { memoize } from '../core/lazy'
import type { PackageKind } from '../core/package'
import { KiB } from '../core/phrases'
import { statOrNothing } from '../files/disk-file'
import type { FolderReader } from '../files/folder-reader'
import { SETTINGS_NAME, meantOwnName } from '../files/own-names'
import { ancestry, baseName, isWithin, joinPath, parentOf, relativePath } from '../files/paths'
import { realPathOf } from '../files/select-files'
import type { TreeFile } from '../files/tree-file'
import { RELEASE_NAME, releaseKindOf } from '../marketplace/release-config'
import { isMisnamedDocument } from '../open-science/roots'
import { isDocumentName } from '../open-science/skill-document'
import { MANIFEST_NAME, PROFILE_NAME, isOurManifest } from '../open-science/specialist-files'
import { INSTALL_RECORDS, type InstallRecords, readInstallRecords } from './install-records'
import type { SettingsFinder } from './settings'

export interface PackageLocation {
  /** A `release` is a marketplace's `release.config.json`, which is found and checked as a package is. */
  kind: PackageKind | 'release'
  path: string
}

export const isLoneFile = (kind: PackageLocation['kind'] | undefined): boolean =>
  kind === 'connector' || kind === 'release'

export type Discovered =
  PackageLocation | { kind: 'unreadable'; path: string; cause: string } | { kind: 'misnamed'; path: string }

export const isPackage = (found: Discovered | undefined): found is PackageLocation =>
  found !== undefined && found.kind !== 'unreadable' && found.kind !== 'misnamed'

export interface Searcher {
  folders: FolderReader
  settings: SettingsFinder
  /** Search excluded folders too. */
  ignoresExclusions?: boolean
  /** A file with any unsaved text laid over it. */
  open: (path: string) => TreeFile
  /** Hears of each folder outside any package that the settings keep from being searched. */
  onExcluded?: (folder: string) => void
}

/** Installed libraries, such as FastAPI, bring Skills of their own, which the user must neither mend nor hand out. */
const LIBRARY_FOLDERS = ['node_modules', 'site-packages', 'dist-packages']
export const SKIPPED_FOLDERS: ReadonlySet<string> = new Set(['.git', '.skillwright', '__MACOSX', ...LIBRARY_FOLDERS])

/** Whether a file of this name can make its folder a package. */
export const isMarkerName = (name: string): boolean =>
  isDocumentName(name) || name === PROFILE_NAME || name === MANIFEST_NAME

/** Whether a file was meant for Skillwright or a host, which will not read it under this name. */
export const isMisnamed = (name: string): boolean => isMisnamedDocument(name) || meantOwnName(name) !== undefined

// Each of a folder's thousands of packages may ask what the folder is.
const markersAmong = memoize((entries: Dirent[]): string[] =>
  entries.flatMap((entry) => (isMarkerName(entry.name) && !entry.isDirectory() ? entry.name : [])),
)

export function folderKind(folder: string, { folders, open }: Searcher): 'skill' | 'specialist' | undefined {
  const names = markersAmong(folders.listOrNothing(folder))
  if (names.includes(PROFILE_NAME)) return 'specialist'
  if (names.some(isDocumentName)) return 'skill'
  const holdsManifest = (): boolean =>
    isOurManifest(
      open(joinPath(folder, MANIFEST_NAME))
        .read(16 * KiB)
        .toString(),
    )
  return names.includes(MANIFEST_NAME) && orFalse(holdsManifest) ? 'specialist' : undefined
}

/** A file that cannot be read cannot be shown to be ours, and other people's files draw no diagnostic. */
function orFalse(test: () => boolean): boolean {
  try {
    return test()
  } catch {
    return false
  }
}

export const isTemplateAt = (path: string, searcher: Searcher): boolean =>
  loneFileAt(path, searcher)?.kind === 'connector'

/** The template or the `release.config.json` that this file is. */
export function loneFileAt(path: string, { open }: Searcher): PackageLocation | undefined {
  const name = baseName(path)
  if (name === RELEASE_NAME && orFalse(() => releaseKindOf(path, open(path)) !== undefined))
    return { kind: 'release', path }
  return orFalse(() => isTemplate(name, open(path))) ? { kind: 'connector', path } : undefined
}

/**
 * Every package under `root`, in order of path. A package's folder holds no other, except for templates and what
 * lies under a dot folder. It yields nothing in particular after each folder, so that a caller can pause.
 */
export function* discover(
  root: string,
  searcher: Searcher,
  searched: readonly string[] = [root],
): Generator<Discovered | undefined> {
  // A folder that is asked for by name is searched, whatever the settings say of it.
  const isAskedFor = searcher.ignoresExclusions || searcher.settings.forFolder(root).excludes(root, true)

  function* visit(folder: string, insidePackage: boolean): Generator<Discovered | undefined> {
    let entries: Dirent[]
    try {
      entries = searcher.folders.list(folder)
    } catch (error) {
      if (!insidePackage) yield { kind: 'unreadable', path: folder, cause: causeOf(error) }
      return
    }
    const settings = searcher.settings.forFolder(folder, searcher.folders.has(folder, SETTINGS_NAME))
    const excludes = (path: string, isFolder: boolean): boolean => !isAskedFor && settings.excludes(path, isFolder)
    const kind = insidePackage ? undefined : folderKind(folder, searcher)
    if (kind === 'skill' && isCountedElsewhere(folder, searcher, searched)) return
    yield kind && { kind, path: folder }

    for (const entry of entries) {
      const path = joinPath(folder, entry.name)
      const isInside = (insidePackage || kind !== undefined) && !entry.name.startsWith('.')
      if (entry.isDirectory()) {
        if (SKIPPED_FOLDERS.has(entry.name)) continue
        if (!excludes(path, true)) yield* visit(path, isInside)
        else if (!isInside) searcher.onExcluded?.(path)
      } else if (!insidePackage && !kind && isMisnamed(entry.name)) {
        if (!excludes(path, false)) yield { kind: 'misnamed', path }
      } else if (mayBeTemplate(entry.name)) {
        if (!excludes(path, false)) yield loneFileAt(path, searcher)
      } else if (entry.isSymbolicLink() && !isInside) {
        const linked = linkedPackage(path, searcher, searched)
        if (!excludes(path, true)) yield linked
        else if (linked) searcher.onExcluded?.(path)
      }
    }
  }
  yield* visit(root, false)
}

// Read once for each listing of the root, however many copies lie under it.
const recordsByListing = new WeakMap<Dirent[], InstallRecords>()

/** Whether a folder only stands for a Skill that the search reaches anyway, which is not counted twice. */
export const isCountedElsewhere = (folder: string, searcher: Searcher, searched: readonly string[]): boolean =>
  holdsOnlyALink(folder, searcher, searched) || isInstalledCopy(folder, searcher, searched)

function holdsOnlyALink(folder: string, searcher: Searcher, searched: readonly string[]): boolean {
  const [only, another] = searcher.folders.listOrNothing(folder)
  if (!only?.isSymbolicLink() || another || searched.includes(folder)) return false
  return orFalse(() => {
    const target = realPathOf(joinPath(folder, only.name))
    return isDocumentName(baseName(target)) && isReached(parentOf(target), searcher, searched)
  })
}

function isInstalledCopy(folder: string, searcher: Searcher, searched: readonly string[]): boolean {
  const root = parentOf(parentOf(folder))
  if (searcher.ignoresExclusions || !searcher.folders.has(root, parentOf(INSTALL_RECORDS))) return false
  return orFalse(() => {
    const listing = searcher.folders.list(root)
    const records = recordsByListing.get(listing) ?? readInstallRecords(root)
    recordsByListing.set(listing, records)
    const source = records.get(relativePath(root, folder))?.source
    if (source === undefined || source === folder || searched.includes(folder)) return false
    return searched.some((each) => isWithin(each, source)) && folderKind(source, searcher) === 'skill'
  })
}

/** Hosts' Skill folders often hold links to packages. One that the search reaches anyway is not counted twice. */
function linkedPackage(path: string, searcher: Searcher, searched: readonly string[]): PackageLocation | undefined {
  const kind = statOrNothing(path)?.isDirectory() ? folderKind(path, searcher) : undefined
  return kind && !orFalse(() => isReached(realPathOf(path), searcher, searched)) ? { kind, path } : undefined
}

/** Whether the search comes to the folder that has this real path. */
const isReached = (real: string, { settings, ignoresExclusions }: Searcher, searched: readonly string[]): boolean =>
  searched.some((root) => {
    if (!isWithin(realPathOf(root), real)) return false
    const below = relativePath(realPathOf(root), real)
    const folder = joinPath(root, below)
    const isExcluded = !ignoresExclusions && below !== '' && settings.forFolder(parentOf(folder)).excludes(folder, true)
    return !isExcluded && !below.split('/').some((name) => SKIPPED_FOLDERS.has(name))
  })

/** The Specialist that bundles the Skill in `folder`. */
export function bundlingSpecialist(folder: string, searcher: Searcher): PackageLocation | undefined {
  const path = parentOf(parentOf(folder))
  const isBundled = baseName(parentOf(folder)) === 'skills' && folderKind(path, searcher) === 'specialist'
  return isBundled ? { kind: 'specialist', path } : undefined
}

/** The package that a file is, or is a part of, found from below. */
export function enclosingPackage(file: string, searcher: Searcher): PackageLocation | undefined {
  const lone = /\.md$/i.test(file) ? undefined : loneFileAt(file, searcher)
  if (lone) return lone
  for (const folder of ancestry(parentOf(file))) {
    const kind = folderKind(folder, searcher)
    if (kind) return bundlingSpecialist(folder, searcher) ?? { kind, path: folder }
  }
  return undefined
}
