import { readdirSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'

/** Windows' shells leave `skills\*` to the program. Only a path's last name is expanded, and dot files are passed over. */
export function expandWildcards(typed: string): string[] {
  const [folder, pattern] = [dirname(typed), basename(typed)]
  if (!/[*?]/.test(pattern)) return [typed]
  const source = pattern.replace(/[^\p{L}\d]/gu, (mark) =>
    mark === '*' ? '.*' : mark === '?' ? '.' : `\\u{${mark.codePointAt(0)?.toString(16)}}`,
  )
  const matcher = new RegExp(`^(?!\\.)${source}$`, 'iu')
  try {
    const names = readdirSync(folder).filter((name) => matcher.test(name))
    return names.length > 0 ? names.map((name) => join(folder, name)) : [typed]
  } catch {
    // The command itself says why a path cannot be read.
    return [typed]
  }
}
