import type { Omission } from './file-tree'

const DEPENDENCIES = /^(node_modules|__pycache__)$|\.py[co]$/
const LITTER = /^(\.DS_Store|Thumbs\.db|ehthumbs\.db|desktop\.ini|__MACOSX|\$RECYCLE\.BIN|Icon\r)$|^\._|^~\$|~$/i

export const isLitter = (name: string): boolean => LITTER.test(name)

/** Why a file or folder of this name never belongs in a package. */
export function unwantedBecause(name: string): Omission['reason'] | undefined {
  if (isLitter(name)) return 'litter'
  if (name.startsWith('.')) return 'dot-path'
  return DEPENDENCIES.test(name) ? 'dependencies' : undefined
}
