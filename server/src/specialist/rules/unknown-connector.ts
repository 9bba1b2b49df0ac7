import type { SpecialistRule } from '../specialist'
import { unknownReferences } from './references'
import { profileSample, specialistSample } from './samples'

export const unknownConnector: SpecialistRule = {
  code: 'specialist/unknown-connector',
  severity: 'warning',
  summary: 'A listed Connector is not built in',
  why: 'Open-Science ignores a name in connector_ids that it does not have. `check` accepts a template that is in your workspace. An archive cannot hold a template, so the receiver must import the template first.',
  example: {
    bad: specialistSample({ 'specialist.json': profileSample({ connector_ids: ['pubmd'] }) }),
    good: specialistSample({ 'specialist.json': profileSample({ connector_ids: ['pubmed'] }) }),
  },
  check(subject) {
    const { builtIns, catalog } = subject
    if (!catalog.complete) return []
    return unknownReferences(subject, {
      key: 'connector_ids',
      problem: 'not a built-in Connector',
      isKnown: (name) => builtIns.connectors.has(name) || catalog.named('connector', name).length > 0,
      knownNames: () => [...catalog.all('connector').map(({ name }) => name), ...builtIns.connectors],
      explain: (name) => (builtIns.skills.has(name) ? 'It is a Skill, which belongs in "skill_ids".' : undefined),
    })
  },
}
