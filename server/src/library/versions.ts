import compare from 'semver/functions/compare'
import inc from 'semver/functions/inc'
import { isSemanticVersion } from '../core/version'

const orLowest = (version: string | null): string =>
  version !== null && isSemanticVersion(version) ? version : '0.0.0-0'

/** What is not a version is lower than any that is. */
export const compareVersions = (a: string | null, b: string | null): number => compare(orLowest(a), orLowest(b))

export const nextVersion = (version: string | null): string | null => inc(orLowest(version), 'patch')
