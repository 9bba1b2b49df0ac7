/** The app's own records, which it writes at a Skill's root. */
export const APP_OWNED_FILES: readonly string[] = ['.source.json', '.specialist-package.json']
