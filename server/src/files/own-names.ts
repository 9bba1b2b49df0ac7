export const SETTINGS_NAME = 'skillwright.json'
export const SKILL_IGNORE = '.skillignore'
/** Surely meant to keep files private, so nothing is packed while it is there. */
export const NOTEPADS_IGNORE = `${SKILL_IGNORE}.txt`

/** Notepad adds `.txt`, Finder refuses a first dot, and other tools' settings have one. */
const SLIPS: [RegExp, string][] = [
  [/^\.?skillwright\.json(?:c|\.txt|\.json)?$/i, SETTINGS_NAME],
  [/^\.?skillignore(?:\.txt)?$/i, SKILL_IGNORE],
]

/** The name that Skillwright reads, where this is a slip for it that has no rule of its own. */
export const meantOwnName = (name: string): string | undefined =>
  name === NOTEPADS_IGNORE ? undefined : SLIPS.find(([pattern, meant]) => name !== meant && pattern.test(name))?.[1]
