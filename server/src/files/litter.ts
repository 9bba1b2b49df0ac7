import type { Omission } from './file-tree'

const DEPENDENCIES = /^(node_modules|__pycache__)$|\.py[co]$/
const LITTER = /^(\.DS_Store|Thumbs\.db|ehthumbs\.db|desktop\.ini|__MACOSX|\$RECYCLE\.BIN|Icon\r)$|^\._|^~\$|~$/i

/** It lies in a package whose own folder is the library. */
export const LOCK_FILE = 'skillwright.lock'

export const isLitter = (name: string): boolean => LITTER.test(name)

/** Why a file or folder of this name never belongs in a package. */
export function unwantedBecause(name: string): Omission['reason'] | undefined {
  if (isLitter(name)) return 'litter'
  if (name.startsWith('.')) return 'dot-path'
  if (name === LOCK_FILE) return 'lock-file'
  return DEPENDENCIES.test(name) ? 'dependencies' : undefined
}

export const isWanted = (path: string): boolean => !path.split('/').some(unwantedBecause)

/** A folder that holds one of these is a Python or conda environment, whatever its name. */
export const ENVIRONMENT_MARKS: readonly string[] = ['pyvenv.cfg', 'conda-meta']
