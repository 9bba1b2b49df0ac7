import * as nodePath from 'node:path'
import { memoize } from '../core/lazy'

/** Separates an archive's path from the path of an entry in it. */
export const INTO_ARCHIVE = '!/'

/**
 * The engine knows one spelling of each path: absolute, with `/`, and with a lower-case drive letter.
 * Node's file functions take that spelling on every system.
 */
export function toEnginePath(path: string, system: nodePath.PlatformPath = nodePath): string {
  const absolute = system.resolve(path)
  if (system.sep === '/') return absolute
  // `\\?\C:\` is the spelling for long paths, which Node adds by itself.
  return absolute
    .replaceAll('\\', '/')
    .replace(/^\/\/\?\/(?=[a-z]:)/i, '')
    .replace(/^[A-Z]:/, (drive) => drive.toLowerCase())
}

export function joinPath(folder: string, relative: string): string {
  if (folder === '' || relative === '') return folder + relative
  return folder.endsWith('/') ? folder + relative : `${folder}/${relative}`
}

export const baseName = (path: string): string => path.slice(path.lastIndexOf('/') + 1)

/** Gives `''` for a name with no folder, and a root for a root. */
export function parentOf(path: string): string {
  const parent = path.slice(0, Math.max(path.lastIndexOf('/'), 0))
  const isRoot = parent === '' ? path.startsWith('/') : /^[a-z]:$/.test(parent)
  return isRoot ? `${parent}/` : parent
}

/** `path` itself, then each folder above it. */
export function* ancestry(path: string): Generator<string> {
  for (let at = path; ; at = parentOf(at)) {
    yield at
    if (parentOf(at) === at) return
  }
}

/** Whether `path` is `folder` or lies under it. Every relative path lies under `''`. */
export const isWithin = (folder: string, path: string): boolean =>
  path.startsWith(folder) &&
  (path.length === folder.length || folder === '' || folder.endsWith('/') || path[folder.length] === '/')

/** `isWithin` for many folders, at a cost that does not grow with their number. */
export function withinAny(folders: Iterable<string>): (path: string) => boolean {
  const all = new Set(folders)
  return (path) => {
    for (const at of ancestry(path)) if (all.has(at)) return true
    return false
  }
}

/** A relative path that leads out of its folder, as seen from the folder that holds both. */
export const withoutParents = (relative: string): string => relative.replace(/^(?:\.\.\/)+/, '')

/** `path` as seen from `folder`. A path on another drive stays absolute. */
export function relativePath(folder: string, path: string): string {
  if (isWithin(folder, path)) return path.slice(folder.length + (path[folder.length] === '/' ? 1 : 0))
  if (folder.slice(0, folder.indexOf('/')) !== path.slice(0, path.indexOf('/')) && /^[a-z]:\//.test(path)) return path
  return nodePath.posix.relative(`/${folder}`, `/${path}`)
}

/** The number of folders above a relative path. */
export function depthOf(relative: string): number {
  let depth = 0
  for (let at = relative.indexOf('/'); at >= 0; at = relative.indexOf('/', at + 1)) depth++
  return depth
}

/** Two paths with the same key are one file on a disk that ignores case, as on Windows and macOS. */
export const caseBlindKey = (path: string): string => path.normalize('NFC').toLowerCase()

/** Why a relative path could land outside the folder that it is unpacked into. */
export function unsafePathCause(path: string): string | undefined {
  if (path.includes('\\')) return 'has a backslash in its path'
  if (path.startsWith('/')) return 'has an absolute path'
  if (/^[A-Za-z]:/.test(path)) return 'starts with a drive letter'
  if (/(^|\/)\.\.(\/|$)/.test(path)) return 'has ".." in its path, which leads outside the package'
  if (path === '' || path.includes('\0')) return 'has no usable name'
  return undefined
}

export interface Move {
  from: string
  to: string
}

/** Where `path` will be after `moves`. */
export function movedPath(moves: readonly Move[], path: string): string {
  const destinations = destinationsOf(moves)
  const from = [...ancestry(path)].find((at) => destinations.has(at))
  return from === undefined ? path : `${destinations.get(from)}${path.slice(from.length)}`
}

const destinationsOf = memoize((moves: readonly Move[]) => new Map(moves.map(({ from, to }) => [from, to])))
