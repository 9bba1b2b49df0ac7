import { quote } from '../../core/phrases'
import { relativePath } from '../../files/paths'
import { type SpecialistRule, isSameName } from '../specialist'
import { profileSample, specialistSample } from './samples'

export const nameTaken: SpecialistRule = {
  code: 'specialist/name-taken',
  severity: 'warning',
  summary: 'Two Specialists with different ids have the same name',
  why: 'Open-Science refuses a Specialist if a different one with the same name is already installed, so nobody can install both.',
  example: {
    bad: { ...specialistSample(), ...specialistSample({}, 'ecologist') },
    good: {
      ...specialistSample(),
      ...specialistSample({ 'specialist.json': profileSample({ name: 'Ecologist' }) }, 'ecologist'),
    },
  },
  *check({ tree, profile, id, name, catalog }) {
    if (!profile || id === null || name === null) return
    const namesake = catalog
      .all('specialist')
      .find((other) => other.id !== null && other.id !== id && other.nameRange && isSameName(other.name, name))
    if (!namesake) return
    yield {
      at: profile.document.source.at(profile.document.valueSpan(['name'])),
      subject: name,
      message: `The name ${quote(name)} is also taken by the Specialist in ${relativePath(tree.root, namesake.path)}, which has another id, so Open-Science will refuse whichever is imported second. Rename one.`,
    }
  },
}
