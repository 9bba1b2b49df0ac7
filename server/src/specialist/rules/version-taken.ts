import { quote } from '../../core/phrases'
import { relativePath } from '../../files/paths'
import { newManifest } from '../formats'
import type { SpecialistRule } from '../specialist'
import { specialistSample } from './samples'

export const versionTaken: SpecialistRule = {
  code: 'specialist/version-taken',
  severity: 'warning',
  summary: 'Two Specialists have the same id and version',
  why: 'Open-Science holds one Specialist for each id, and refuses changed content without a higher version. Different versions of one Specialist may lie side by side.',
  example: {
    bad: { ...specialistSample(), ...specialistSample({}, 'botanist', 'botanist-next') },
    good: {
      ...specialistSample(),
      ...specialistSample(
        { 'manifest.json': newManifest('botanist').replace('1.0.0', '1.1.0') },
        'botanist',
        'botanist-next',
      ),
    },
  },
  *check({ tree, manifest, id, version, catalog }) {
    if (!manifest || id === null || version === null) return
    // A submission to the marketplace is a copy on purpose.
    const isSubmission = (path: string): boolean => path.endsWith(`/${id}/versions/${version}/package`)
    const twin = catalog
      .all('specialist')
      .find(
        (other) =>
          other.id === id && other.version === version && other.path !== tree.root && !isSubmission(other.path),
      )
    if (!twin || isSubmission(tree.root)) return
    yield {
      at: manifest.document.source.at(manifest.document.valueSpan(['version'])),
      subject: id,
      message: `The Specialist in ${relativePath(tree.root, twin.path)} also has the id ${quote(id)} and the same version, so Open-Science can hold only one of them. Raise the version of the newer one, or give it an id of its own.`,
    }
  },
}
