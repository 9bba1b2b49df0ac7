import type { Example, Samples } from '../../core/example'
import { FIELDS, documentWith, skillWith } from '../../files/rules/examples'
import { BUNDLING, specialistSample } from '../../specialist/rules/samples'

export const licensedSkill = (others?: Samples, fields = `${FIELDS}\nlicense: MIT`): Samples =>
  skillWith(documentWith(fields), others)

export const skillExample = (bad: Samples): Example => ({ targets: ['marketplace'], bad, good: licensedSkill() })

export const specialistExample = (bad: Samples): Example => ({
  targets: ['marketplace'],
  bad: specialistSample(bad),
  good: specialistSample(),
})

const json = (value: object): string => `${JSON.stringify(value, null, 2)}\n`
const SOURCE = { repository: 'https://github.com/lab/skills', commit: '0123456789'.repeat(4) }

export const skillRelease = (changes: object = {}, path = 'skills/audit'): Samples => ({
  'authoring/submissions/audit/release.config.json': json({
    schema_version: 1,
    id: 'audit',
    version: '1.0.0',
    category: 'Data Analysis',
    source: { ...SOURCE, path },
    license_files: ['LICENSE'],
    ...changes,
  }),
})

export const LEAF_KEY = {
  id: 'leaf-key',
  name: 'leaf-key',
  display_name: 'Leaf Key',
  description: 'Keys a plant out by its leaves.',
  path: 'skills/leaf-key',
}

export function specialistRelease(changes: object = {}, version = '1.0.0'): Samples {
  const folder = `specialists/botanist/versions/${version}`
  const publisher = { id: 'lab', name: 'Lab', url: 'https://github.com/lab' }
  return {
    ...specialistSample(BUNDLING, 'botanist', `${folder}/package`),
    [`${folder}/release.config.json`]: json({
      source: { ...SOURCE, license: 'MIT' },
      marketplace: { display_name: 'Botanist', summary: 'Names plants.', publisher },
      skills: [LEAF_KEY],
      connectors: [],
      ...changes,
    }),
  }
}
