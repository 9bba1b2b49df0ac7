import { maskSecrets } from './secrets'

export const KiB = 2 ** 10
export const MiB = 2 ** 20

// Written out because the first use of Intl costs a tenth of a whole check.
export const formatCount = (count: number): string => String(count).replace(/\B(?=(\d{3})+$)/g, ',')

/** Rounds up, so that a size that exceeds a limit never reads as the limit itself. */
export function formatSize(bytes: number): string {
  if (bytes < KiB) return plural(bytes, 'byte')
  const [unit, size] = bytes < MiB ? ['KiB', KiB] : bytes < 1024 * MiB ? ['MiB', MiB] : ['GiB', 1024 * MiB]
  return `${Math.ceil((bytes / size) * 10) / 10} ${unit}`
}

export const plural = (count: number, noun: string, nouns = `${noun}s`): string =>
  `${formatCount(count)} ${count === 1 ? noun : nouns}`

/** "a, b and c". */
export const listOf = (items: readonly string[], conjunction = 'and'): string =>
  items.length < 2 ? items.join('') : `${items.slice(0, -1).join(', ')} ${conjunction} ${items.at(-1)}`

export const capitalize = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1)

/** A user's text for a message: on one line, masked, and then cut, so that no half of a secret shows. */
export function quote(text: string, maxLength = 72): string {
  const line = maskSecrets(text).replace(/\s+/g, ' ')
  return `"${line.length > maxLength ? `${line.slice(0, maxLength - 1)}…` : line}"`
}

export const quotePath = (path: string): string => quote(path, 200)

/** `"a", "b", "c" and 12 more`. */
export function quotePaths(paths: readonly string[], shown = 3): string {
  const more = paths.length > shown ? [`${formatCount(paths.length - shown)} more`] : []
  return listOf([...paths.slice(0, shown).map(quotePath), ...more])
}
