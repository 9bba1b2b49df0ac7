import { plural } from '../core/phrases'
import { maskSecrets } from '../core/secrets'
import { isWithin, parentOf, relativePath, withoutParents } from '../files/paths'
import type { Preview } from './preview-types'

/** Why what a preview shows will not be written, naming the Skill and the file. Null where nothing is in the way. */
export function refusalToWrite({ blockers, installable, summary, shape, path }: Preview): string | null {
  const [first] = blockers
  if (!first) return installable ? null : `Nothing was written. ${summary}`
  const file = isWithin(first.file, path) ? '' : relativePath(shape === 'bundle' ? path : parentOf(path), first.file)
  const place = file && ` in ${maskSecrets(withoutParents(file))}`
  const faults =
    blockers.length > 1
      ? `${plural(blockers.length, 'fault')} must be mended. The first${place && ' is'}`
      : 'a fault must be mended'
  return `Nothing was written, as ${faults}${place}: ${first.message}`
}
