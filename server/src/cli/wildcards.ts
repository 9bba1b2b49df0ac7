import { basename, dirname, join } from 'node:path'
import { FolderReader } from '../files/folder-reader'

/** Windows' shells leave `skills\*` to the program. Only a path's last name is expanded, and dot files are passed over. */
export function expandWildcards(typed: string): string[] {
  const [folder, pattern] = [dirname(typed), basename(typed)]
  if (!/[*?]/.test(pattern)) return [typed]
  const source = pattern
    .replace(/[\\^$.+()[\]{}|]/g, '\\$&')
    .replaceAll('*', '.*')
    .replaceAll('?', '.')
  const matcher = new RegExp(`^(?!\\.)${source}$`, 'iu')
  const matches = new FolderReader().listOrNothing(folder).filter(({ name }) => matcher.test(name))
  // With no match, the command itself says why the path cannot be read.
  return matches.length > 0 ? matches.map(({ name }) => join(folder, name)) : [typed]
}
