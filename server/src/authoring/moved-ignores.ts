import type { Edit } from '../core/diagnostic'
import type { SourceText } from '../core/source-text'
import { statOrNothing } from '../files/disk-file'
import type { Omission } from '../files/file-tree'
import { asPath, patternFor } from '../files/ignore-file'
import { exposedWarnings, ignoreTestAt, ignoresAfter } from '../files/ignore-forecast'
import { IGNORE_FILES } from '../files/ignore-rules'
import { SKILL_IGNORE } from '../files/own-names'
import { type Move, ancestry, baseName, isWithin, joinPath, movedPath, parentOf, relativePath } from '../files/paths'
import { isLoneFile } from '../workspace/discovery'
import type { Workspace } from '../workspace/workspace'
import { readSource } from './profile'

/** The packages that hold `from`, or lie in it. */
const packagesAround = (workspace: Workspace, from: string): string[] =>
  workspace
    .locations()
    .flatMap(({ kind, path }) => (!isLoneFile(kind) && (isWithin(from, path) || isWithin(path, from)) ? path : []))

/**
 * Makes the ignore lines that name something inside a folder follow that folder. A line that names the folder itself
 * stays, since people rename a folder to have it packed. `present` is where the folder lies now.
 */
export function editsInIgnoreFiles(workspace: Workspace, move: Move, present: string): Edit[] {
  if (packagesAround(workspace, present).length === 0) return []
  return [...ancestry(parentOf(move.from))]
    .filter((folder) => isWithin(folder, move.to))
    .flatMap((folder) => IGNORE_FILES.map((name) => joinPath(folder, name)))
    .flatMap((file) => (statOrNothing(file)?.isFile() ? movedLines(readSource(workspace, file), move) : []))
}

function movedLines(source: SourceText, { from, to }: Move): Edit[] {
  const { file, text, encoding } = source
  if (encoding !== 'utf-8') return []
  const startFor = (path: string): string => `${patternFor(relativePath(parentOf(file), path))}/`
  const [before, after] = [startFor(from).normalize(), startFor(to)]
  return [...text.matchAll(/^(!?)([^#\r\n][^\r\n]*)/gm)].flatMap(({ index, 0: line, 1: negation, 2: written = '' }) => {
    const pattern = (baseName(file) === SKILL_IGNORE ? asPath(written) : written).normalize()
    const anchored = pattern.replace(/^\/?/, '/')
    const rest = anchored.startsWith(before) ? anchored.slice(before.length) : ''
    if (rest.trim() === '') return []
    // Without its first slash, a line that starts with one of these marks would mean something else.
    const moved = pattern.startsWith('/') ? after : after.replace(/^\/(?![#!])/, '')
    return source.replace({ start: index, end: index + line.length }, `${negation}${moved}${rest}`)
  })
}

/** A sentence for each package that will pack what it now leaves out, although `edits` are made. */
export function exposedByMoves(workspace: Workspace, moves: readonly Move[], edits: readonly Edit[]): string[] {
  const ignores = ignoresAfter(moves)
  const isFollowed = ({ ignoredBy }: Omission): boolean =>
    edits.some(({ file, range }) => file === ignoredBy?.file && range.start.line === ignoredBy.line)
  return moves.flatMap((move) =>
    packagesAround(workspace, move.from).flatMap((path) => {
      const root =
        workspace.packageAt(move.to)?.path ?? (isWithin(move.from, path) ? movedPath(moves, path) : undefined)
      if (root === undefined) return []
      const isIgnored = ignoreTestAt(ignores, root)
      const exposed = (workspace.treeOf(path)?.omitted ?? [])
        .filter((each) => each.ignoredBy && isWithin(move.from, joinPath(path, each.path)) && !isFollowed(each))
        .map((each) => ({ ...each, path: relativePath(root, movedPath(moves, joinPath(path, each.path))) }))
        .filter((each) => !isIgnored(each.path, each.isFolder))
      return exposedWarnings(baseName(root), `Once ${baseName(move.from)} has moved`, exposed)
    }),
  )
}
