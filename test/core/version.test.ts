import fc from 'fast-check'
import semver from 'semver'
import { expect, it } from 'vitest'
import { compareVersions, isSemanticVersion, raiseVersion } from '../../server/src/core/version'

const ODD = ['1.0.0-rc.01', '1.0.0-01', '1.0.0-a..b', '1.0.0-.', '1.0.0+.', '99999999999999999999.0.0']

it.each(ODD)('takes %s as the app does, and can compare and raise it', (version) => {
  expect(isSemanticVersion(version)).toBe(true)
  expect(compareVersions(version, version)).toBe(0)
  expect(compareVersions(raiseVersion(version, 'patch'), version)).toBe(1)
})

it.each(['1.0', 'v1.0.0', ' 1.0.0', '01.0.0', '1.0.0-', '1.0.0-a_b', '1.0.0+a+b'])('refuses %j', (version) => {
  expect(isSemanticVersion(version)).toBe(false)
})

it('orders a number with a leading zero by its value, and puts what is no version first', () => {
  const ordered = [null, '1.0.0-rc.01', '1.0.0-rc.2', '1.0.0-rc.010', '1.0.0']
  expect(ordered.toReversed().sort(compareVersions)).toEqual(ordered)
})

it('agrees with the semver library on the versions that it takes', () => {
  const number = fc.constantFrom(0, 1, 2, 10)
  const suffix = fc.constantFrom('', '', '-0', '-2', '-10', '-rc', '-rc.1', '-rc.1.a', '-B', '-a-b', '+5', '-rc+x-y')
  const version = fc.tuple(number, number, number, suffix).map(([a, b, c, rest]) => `${a}.${b}.${c}${rest}`)
  fc.assert(
    fc.property(version, suffix, version, fc.constantFrom('major', 'minor', 'patch'), (a, rest, b, step) => {
      for (const other of [b, a.replace(/[-+].*|$/, rest)])
        expect(compareVersions(a, other)).toBe(semver.compare(a, other))
      expect(raiseVersion(a, step)).toBe(semver.inc(a, step))
    }),
  )
})
