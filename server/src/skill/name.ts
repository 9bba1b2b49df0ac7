export const MAX_NAME_LENGTH = 64

const RESERVED_PREFIX = /^(os|mcp)-/

export const hasNameShape = (name: string): boolean => /^[a-z0-9]+(-[a-z0-9]+)*$/.test(name)

export const reservedPrefixOf = (name: string): string | undefined => RESERVED_PREFIX.exec(name)?.[0]

export const isUsableName = (name: string): boolean =>
  name.length <= MAX_NAME_LENGTH && hasNameShape(name) && !RESERVED_PREFIX.test(name)

export const NAME_RULE = 'A name takes lowercase letters, digits and single hyphens.'

/** Why the app's editor would refuse `name`, as a sentence. */
export function nameProblem(name: string): string | undefined {
  if (name.length > MAX_NAME_LENGTH)
    return `A name may have ${MAX_NAME_LENGTH} characters, and this has ${name.length}.`
  if (!hasNameShape(name)) return NAME_RULE
  const prefix = reservedPrefixOf(name)
  return prefix && `The prefix "${prefix}" is reserved for the app.`
}

const hyphenate = (text: string): string =>
  text
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, '-')
    .replace(/^-|-$/g, '')

/** The name that an archive import makes of `name`, before it looks at which are taken. */
export function importedName(name: string): string | null {
  if (isUsableName(name)) return name
  if (name.trim() === '') return null
  const cut = hyphenate(name).slice(0, MAX_NAME_LENGTH) || 'skill'
  const imported = RESERVED_PREFIX.test(cut) ? `external-${cut}`.slice(0, MAX_NAME_LENGTH) : cut
  return cut.endsWith('-') || imported.endsWith('-') ? null : imported
}

/** `name`, or the first of `name-2`, `name-3`, … that is free. */
export function firstFreeName(name: string, isTaken: (name: string) => boolean): string {
  let candidate = name
  for (let count = 2; isTaken(candidate); count++) {
    const suffix = `-${count}`
    candidate = name.slice(0, MAX_NAME_LENGTH - suffix.length).replace(/-$/, '') + suffix
  }
  return candidate
}

/** A usable name close to `text`. Unlike the importer, it keeps the letters under accents. */
export function suggestName(text: string): string | undefined {
  const plain = hyphenate(text.normalize('NFKD').replace(/\p{M}/gu, '')).replace(/^((os|mcp)-)+/, '')
  const name = plain.slice(0, MAX_NAME_LENGTH).replace(/-$/, '')
  return isUsableName(name) ? name : undefined
}
