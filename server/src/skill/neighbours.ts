import { SourceText } from '../core/source-text'
import { DiskFile, statOrNothing } from '../files/disk-file'
import { joinPath, parentOf } from '../files/paths'
import { DOCUMENT_NAME, fieldOf, readDocument } from '../open-science/skill-document'
import { importedName } from '../open-science/skill-name'
import { lookUp } from './path-lookup'
import type { Skill } from './skill'

/** A Skill whose folder lies beside this one's, as it does again once both are installed. */
export interface Neighbour {
  folder: string
  /** Whether the two are in one package. */
  isBundled: boolean
}

export type Neighbourhood = Pick<Skill, 'tree' | 'companion'>

/** The Skill beside this one that has `target`, a normalized path such as `../plot/scripts/plot.py`. */
export function neighbourWith({ tree, companion }: Neighbourhood, target: string): Neighbour | undefined {
  const [up, folder, ...rest] = target.split('/')
  if (up !== '..' || folder === undefined || folder === '..') return undefined
  const path = rest.join('/')
  const bundled = companion?.(folder)
  if (bundled) return lookUp(bundled, path).status === 'found' ? { folder, isBundled: true } : undefined
  const exists = (file: string): boolean => !!statOrNothing(joinPath(parentOf(tree.root), joinPath(folder, file)))
  return tree.onDisk && exists(path) && exists(DOCUMENT_NAME) ? { folder, isBundled: false } : undefined
}

/** Gives the name that a neighbour on disk is packed and installed under, where its folder has another. It reads each once. */
export function installedNames({ tree }: Neighbourhood): (neighbour: Neighbour) => string | undefined {
  const known = new Map<string, string | undefined>()
  return ({ folder, isBundled }) => {
    if (isBundled) return undefined
    if (!known.has(folder)) known.set(folder, otherNameOf(parentOf(tree.root), folder))
    return known.get(folder)
  }
}

function otherNameOf(parent: string, folder: string): string | undefined {
  const file = joinPath(parent, joinPath(folder, DOCUMENT_NAME))
  try {
    const name = importedName(fieldOf(readDocument(new SourceText(file, new DiskFile(file).decode())), 'name') ?? '')
    return name === null || name === folder ? undefined : name
  } catch {
    // That is the neighbour's own fault, and is reported there.
    return undefined
  }
}
