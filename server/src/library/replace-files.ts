import { readdirSync } from 'node:fs'
import { maskSecrets } from '../core/secrets'
import { type FileTree, foldersOf } from '../files/file-tree'
import { isLitter } from '../files/litter'
import { baseName, caseBlindKey, joinPath, parentOf } from '../files/paths'
import { isOccupied } from './locations'

/** Paths relative to the package's folder. */
export interface Replacement {
  /** The files and folders that go to the backup. */
  displaced: string[]
  /** The files and folders that hold all the incoming files. */
  arriving: string[]
  /** What was never part of the package, such as `.git`, `.env` and ignored data, and is not moved. */
  untouched: string[]
  /** What was never part of the package, and must make way for something incoming of the same name. */
  inTheWay: string[]
}

/** How to put one package's files in the place of another's. A folder moves whole unless something in it must stay. */
export function replacementOf(installed: FileTree, incoming: FileTree): Replacement {
  const hasEntry = (tree: FileTree, path: string): boolean => tree.files.has(path) || foldersOf(tree).has(path)
  const incomingIn = new Map<string, string[]>()
  for (const path of [...incoming.files.keys(), ...foldersOf(incoming)]) {
    const siblings = incomingIn.get(parentOf(path)) ?? []
    incomingIn.set(parentOf(path), siblings)
    siblings.push(path)
  }

  function within(folder: string): Replacement {
    const result: Replacement = { displaced: [], arriving: [], untouched: [], inTheWay: [] }
    const entered = new Set<string>()
    const entries = readdirSync(joinPath(installed.root, folder), { withFileTypes: true })
    const names = new Set(entries.map(({ name }) => name))
    // On Windows and macOS, an incoming `data` needs the place of `Data`.
    const respelled = new Set(
      (incomingIn.get(folder) ?? [])
        .filter((path) => !names.has(baseName(path)) && isOccupied(joinPath(installed.root, path)))
        .map(caseBlindKey),
    )
    for (const entry of entries) {
      const path = joinPath(folder, entry.name)
      const isRespelled = respelled.has(caseBlindKey(path))
      const isConcerned = isRespelled || hasEntry(installed, path) || hasEntry(incoming, path)
      const below = isConcerned && entry.isDirectory() ? within(path) : undefined
      if (!isConcerned) result.untouched.push(path)
      else if (below?.untouched.length && !incoming.files.has(path) && !isRespelled) {
        entered.add(path)
        for (const key of Object.keys(result) as (keyof Replacement)[]) result[key] = result[key].concat(below[key])
      } else {
        result.displaced.push(path)
        const strangers = below ? [...below.untouched, ...below.inTheWay] : hasEntry(installed, path) ? [] : [path]
        result.inTheWay = result.inTheWay.concat(strangers)
      }
    }
    const arriving = (incomingIn.get(folder) ?? []).filter((path) => !entered.has(path))
    return { ...result, arriving: result.arriving.concat(arriving) }
  }
  return within('')
}

export const worthNaming = (replacement: Replacement | undefined): string[] =>
  (replacement?.untouched ?? [])
    .filter((path) => !isLitter(baseName(path)))
    .map((path) => maskSecrets(path))
    .sort()

export function inTheWayWarnings(folder: string, replacement: Replacement | undefined): string[] {
  return (replacement?.inTheWay ?? []).map(
    (path) =>
      `${maskSecrets(joinPath(folder, path))} is not part of the installed package, but the new version needs that path. If you replace the package, it is moved to the backup.`,
  )
}
