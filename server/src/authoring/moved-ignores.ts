import type { Edit } from '../core/diagnostic'
import { groupBy } from '../core/group-by'
import { type SourceText, applyEdits } from '../core/source-text'
import { statOrNothing } from '../files/disk-file'
import type { Omission } from '../files/file-tree'
import { asPath, patternFor } from '../files/ignore-file'
import { exposedWarnings, ignoreTestAt, ignoresAfter } from '../files/ignore-forecast'
import { IGNORE_FILES } from '../files/ignore-rules'
import { isWanted } from '../files/litter'
import { SKILL_IGNORE } from '../files/own-names'
import {
  type Move,
  ancestry,
  baseName,
  isWithin,
  joinPath,
  movedPath,
  parentOf,
  relativePath,
  withinAny,
} from '../files/paths'
import { isLoneFile } from '../workspace/discovery'
import type { Workspace } from '../workspace/workspace'
import { readSource } from './profile'

type Entry = Pick<Omission, 'path' | 'isFolder'>

/** The Skills and Specialists that hold one of these paths or lie in one, and those below a moved ignore file. */
function packagesAround(workspace: Workspace, paths: readonly string[]): string[] {
  const isReached = withinAny(paths.map((path) => (IGNORE_FILES.includes(baseName(path)) ? parentOf(path) : path)))
  const holders = new Set(paths.flatMap((path) => [...ancestry(path)]))
  return workspace
    .locations()
    .flatMap(({ kind, path }) => (!isLoneFile(kind) && (isReached(path) || holders.has(path)) ? path : []))
}

/**
 * For each ignore line that names something inside a folder, adds one for the folder's new place. The old line stays,
 * since VS Code's Undo can take back the move alone. A line that names the folder itself gets none, since people
 * rename a folder to have it packed. `present` is where the folder lies now.
 */
export function editsInIgnoreFiles(workspace: Workspace, move: Move, present: string): Edit[] {
  if (!statOrNothing(present)?.isDirectory() || packagesAround(workspace, [present]).length === 0) return []
  return [...ancestry(parentOf(move.from))]
    .filter((folder) => isWithin(folder, move.to))
    .flatMap((folder) => IGNORE_FILES.map((name) => joinPath(folder, name)))
    .flatMap((file) => (statOrNothing(file)?.isFile() ? linesForMove(readSource(workspace, file), move) : []))
}

function linesForMove(source: SourceText, { from, to }: Move): Edit[] {
  const { file, text, encoding, eol } = source
  if (encoding !== 'utf-8') return []
  const startFor = (path: string): string => `${patternFor(relativePath(parentOf(file), path))}/`
  const [before, after] = [startFor(from).normalize(), startFor(to)]
  const lines = [...text.matchAll(/^(!?)([^#\r\n][^\r\n]*)/gm)]
  const present = new Set(lines.map(([line]) => line))
  return lines.flatMap(({ index, 0: line, 1: negation, 2: written = '' }) => {
    const pattern = (baseName(file) === SKILL_IGNORE ? asPath(written) : written).normalize()
    const anchored = pattern.replace(/^\/?/, '/')
    const rest = anchored.startsWith(before) ? anchored.slice(before.length) : ''
    // Without its first slash, a line that starts with one of these marks would mean something else.
    const added = `${negation}${pattern.startsWith('/') ? after : after.replace(/^\/(?![#!])/, '')}${rest}`
    return rest.trim() === '' || present.has(added) ? [] : source.insert(index + line.length, eol + added)
  })
}

/** What a package ignores now, by engine paths, and what is being moved out of an ignored folder of it. */
function ignoredIn(workspace: Workspace, root: string, moves: readonly Move[]): Entry[] {
  const ignored = (workspace.treeOf(root)?.omitted ?? []).flatMap(({ path, isFolder, ignoredBy }) =>
    ignoredBy ? { path: joinPath(root, path), isFolder } : [],
  )
  const isIgnored = withinAny(ignored.map(({ path }) => path))
  const takenOut = moves.filter(({ from }) => isIgnored(parentOf(from)))
  return [...ignored, ...takenOut.map(({ from }) => ({ path: from, isFolder: !!statOrNothing(from)?.isDirectory() }))]
}

/** A sentence for each package that will pack what is left out now, although `edits` are made. */
export function exposedByMoves(workspace: Workspace, moves: readonly Move[], edits: readonly Edit[]): string[] {
  const edited = [...groupBy(edits, ({ file }) => file)]
    .filter(([file]) => IGNORE_FILES.includes(baseName(file)))
    .map(([file, own]) => [file, applyEdits(readSource(workspace, file).text, own)] as const)
  const ignores = ignoresAfter(moves, new Map(edited))
  const sources = moves.map(({ from }) => from)
  const arriving = packagesAround(workspace, sources).flatMap((home) =>
    ignoredIn(workspace, home, moves).map((entry) => {
      const [path, movedHome] = [movedPath(moves, entry.path), movedPath(moves, home)]
      const root = workspace.packageAt(path)?.path ?? (isWithin(movedHome, path) ? movedHome : undefined)
      return { root, path: relativePath(root ?? '', path), isFolder: entry.isFolder }
    }),
  )
  return [...groupBy(arriving, ({ root }) => root)].flatMap(([root, entries]) => {
    if (root === undefined) return []
    const isIgnored = ignoreTestAt(ignores, root)
    const exposed = entries.filter(({ path, isFolder }) => isWanted(path) && !isIgnored(path, isFolder))
    return exposedWarnings(baseName(root), 'After this move', exposed)
  })
}
