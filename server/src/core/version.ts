import parse from 'semver/functions/parse'

/** The library also takes a leading `v` and outer spaces, which the app does not. */
export const isSemanticVersion = (text: string): boolean => /^\d\S*$/.test(text) && parse(text) !== null

/** The one semantic version that `1`, `1.0` or `v1.0.0` can mean. */
export function completeVersion(text: string): string | undefined {
  const match = /^v?(\d+)(?:\.(\d+))?(?:\.(\d+))?([-+]\S+)?$/i.exec(text.trim())
  if (!match) return undefined
  const [, major, minor = '0', patch = '0', suffix = ''] = match
  const version = `${major}.${minor}.${patch}${suffix}`
  // A date such as 2026-02-15 would otherwise pass as a pre-release.
  return isSemanticVersion(version) && (suffix === '' || match[2] !== undefined) ? version : undefined
}
