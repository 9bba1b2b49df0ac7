import schema from '../../../schemas/manifest.schema.json'
import { compareText } from './diagnostic'

/** The app takes more than semver.org does, such as `1.0.0-rc.01`, and the `semver` library throws on those. */
const VERSION = new RegExp(schema.properties.version.pattern)

export const isSemanticVersion = (text: string): boolean => VERSION.test(text)

/** The one semantic version that `1`, `1.0` or `v1.0.0` can mean. */
export function completeVersion(text: string): string | undefined {
  const match = /^v?(\d+)(?:\.(\d+))?(?:\.(\d+))?([-+]\S+)?$/i.exec(text.trim())
  if (!match) return undefined
  const [, major, minor = '0', patch = '0', suffix = ''] = match
  const version = `${major}.${minor}.${patch}${suffix}`
  // A date such as 2026-02-15 would otherwise pass as a pre-release.
  return isSemanticVersion(version) && (suffix === '' || match[2] !== undefined) ? version : undefined
}

const LOWEST = '0.0.0-0'

function partsOf(version: string | null): { numbers: string[]; preRelease?: string[] } {
  const valid = version !== null && isSemanticVersion(version) ? version : LOWEST
  const [, numbers = '', preRelease] = /^([\d.]+)(?:-([^+]+))?/.exec(valid) ?? []
  return { numbers: numbers.split('.'), preRelease: preRelease?.split('.') }
}

/** Orders as semver.org does. What is not a version is lower than any that is. */
export function compareVersions(a: string | null, b: string | null): number {
  const [first, second] = [partsOf(a), partsOf(b)]
  return (
    compareLists(first.numbers, second.numbers) ||
    (first.preRelease && second.preRelease
      ? compareLists(first.preRelease, second.preRelease)
      : Number(!first.preRelease) - Number(!second.preRelease))
  )
}

function compareLists(a: string[], b: string[]): number {
  const orders = a.slice(0, b.length).map((part, index) => compareParts(part, b[index] ?? ''))
  return orders.find((order) => order !== 0) ?? Math.sign(a.length - b.length)
}

/** Numbers go by their value, and come before words. */
function compareParts(a: string, b: string): number {
  const [isNumber, isOtherNumber] = [/^\d+$/.test(a), /^\d+$/.test(b)]
  if (isNumber && isOtherNumber) return Math.sign(Number(BigInt(a) - BigInt(b)))
  return Number(isOtherNumber) - Number(isNumber) || compareText(a, b)
}

const POSITIONS = { major: 0, minor: 1, patch: 2 }

/** The next release of that size. After `2.0.0-rc.1`, that is `2.0.0` for every size. */
export function raiseVersion(version: string | null, step: keyof typeof POSITIONS): string {
  const { numbers, preRelease } = partsOf(version)
  const position = POSITIONS[step]
  if (preRelease && numbers.slice(position + 1).every((part) => part === '0')) return numbers.join('.')
  return numbers.map((part, index) => (index < position ? part : index > position ? 0 : BigInt(part) + 1n)).join('.')
}
