import skillRelease from '../../../schemas/skill-release.schema.json'
import { MiB, formatCount, quote } from '../core/phrases'
import { windowsNameProblem } from '../files/windows-names'

/** The limits of the Skill marketplace. */
export const SKILL_LIMITS = {
  files: 16_384,
  fileSize: 50 * MiB,
  size: 128 * MiB,
  archiveSize: 64 * MiB,
  documentSize: 4 * MiB,
  licenceSize: 4 * MiB,
  segments: 8,
  pathLength: 1024,
  segmentBytes: 255,
  /** Of an author's name, and of a licence's. */
  fieldLength: 500,
  aliases: 50,
}

/** The limits of the Specialist marketplace. */
export const SPECIALIST_LIMITS = { files: 1000, fileSize: 10 * MiB, size: 100 * MiB, ratio: 100 }

/** Any other licence needs a maintainer's exception. */
export const ORDINARY_LICENCES = ['MIT', 'Apache-2.0', 'BSD-2-Clause', 'BSD-3-Clause', 'ISC', 'CC0-1.0']

const { id, version } = skillRelease.properties
const [ID, VERSION] = [new RegExp(id.pattern), new RegExp(version.pattern)]

export const ID_RULE = `An id takes up to ${id.maxLength} lowercase letters, digits and single hyphens.`

export const isMarketplaceId = (text: string): boolean => text.length <= id.maxLength && ID.test(text)

/** It follows semver.org strictly, while the app accepts more. */
export const isMarketplaceVersion = (text: string): boolean => text.length <= version.maxLength && VERSION.test(text)

export const isPrerelease = (text: string): boolean => /^[^+]*-/.test(text)

/** Why the Skill marketplace refuses a relative path, as a clause that follows the path. */
export function pathProblem(path: string): string | undefined {
  if (path.length > SKILL_LIMITS.pathLength) return `has more than ${formatCount(SKILL_LIMITS.pathLength)} characters`
  if (path !== path.normalize('NFC')) return 'has an accent that is stored apart from its letter'
  if (path.includes('\\')) return 'has a backslash'
  if (/\p{Cc}/u.test(path)) return 'has a control character'
  return path.split('/').map(segmentProblem).find(Boolean)
}

function segmentProblem(name: string): string | undefined {
  if (name === '') return 'has a "/" at one end, or two in a row'
  if (name === '.' || name === '..') return `has ${quote(name)} as a part`
  if (Buffer.byteLength(name) > SKILL_LIMITS.segmentBytes)
    return `has a name of more than ${SKILL_LIMITS.segmentBytes} bytes`
  const problem = /^(com|lpt)0(\.|$)/i.test(name) ? 'Windows reserves for a device' : windowsNameProblem(name)
  return problem && `has a name that ${problem}`
}
