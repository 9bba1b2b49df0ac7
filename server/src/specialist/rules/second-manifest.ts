import { wholeFile } from '../../core/diagnostic'
import { causesOf } from '../../open-science/cause'
import { REFUSED } from '../formats'
import type { SpecialistRule } from '../specialist'
import { specialistSample } from './samples'

export const secondManifest: SpecialistRule = {
  code: 'specialist/second-manifest',
  severity: 'error',
  summary: 'A folder at the top of a Specialist holds another manifest.json',
  why: 'Open-Science mistakes such a folder for a second package, whatever the file holds, and refuses the archive.',
  example: {
    bad: specialistSample({ 'data/manifest.json': '{}\n' }),
    good: specialistSample({ 'data/contents.json': '{}\n' }),
  },
  check: ({ causes }) =>
    causesOf(causes, 'rival-manifest').map(({ name, path }) => ({
      at: wholeFile(path),
      subject: name,
      message: `${name} makes its folder look like a second package, so ${REFUSED}. Rename it, or move it a folder deeper.`,
    })),
}
