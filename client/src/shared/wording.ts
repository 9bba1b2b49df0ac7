// Also bundled into the preview page, so it may not import `vscode`.

const SIZE_UNITS = ['KiB', 'MiB', 'GiB']

export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`

/** Rounds up as the server's messages do, so that the two never show different figures. */
export function sizeText(bytes: number): string {
  const power = SIZE_UNITS.findLastIndex((_, index) => bytes >= 1024 ** (index + 1)) + 1
  return power === 0
    ? counted(bytes, 'byte')
    : `${Math.ceil((bytes / 1024 ** power) * 10) / 10} ${SIZE_UNITS[power - 1]}`
}

/** "a, b, c and 4 more". */
export const someOf = (items: readonly string[], limit = 3): string =>
  new Intl.ListFormat('en-GB').format(
    items.length > limit + 1 ? [...items.slice(0, limit), `${items.length - limit} more`] : items,
  )

export const capitalized = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1)

export const lastSegment = (path: string): string => path.slice(path.lastIndexOf('/') + 1)
