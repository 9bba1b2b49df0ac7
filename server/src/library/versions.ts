import { Refusal } from '../core/errors'
import { quote } from '../core/phrases'
import { compareVersions, completeVersion, isSemanticVersion, raiseVersion } from '../core/version'
import type { VersionOffer } from './library-types'

export { compareVersions }

export const nextVersion = (version: string | null): string => raiseVersion(version, 'patch')

const STEPS = ['patch', 'minor', 'major'] as const

/** The next version of each size. After a pre-release, two sizes can give the same one, which is offered once. */
export function higherVersions(version: string | null): VersionOffer[] {
  const offers = STEPS.map((step) => ({ step, version: raiseVersion(version, step) }))
  return offers.filter((offer, index) => offer.version !== offers[index - 1]?.version)
}

/** `wanted` is a version, or the word patch, minor or major. */
export function raisedVersion(present: string | null, wanted: string): string {
  const step = STEPS.find((name) => name === wanted)
  const version = step ? raiseVersion(present, step) : wanted
  if (isSemanticVersion(version) && compareVersions(version, present) > 0) return version
  const whole = completeVersion(wanted) ?? null
  const offer = compareVersions(whole, present) > 0 ? whole : nextVersion(present)
  throw new Refusal(`${quote(wanted)} is not a semantic version higher than ${present}. Try ${offer}.`)
}
