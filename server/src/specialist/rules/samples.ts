import type { Samples } from '../../core/example'
import { newManifest } from '../formats'

export const profileSample = (changes: object = {}): string =>
  `${JSON.stringify(
    {
      name: 'Botanist',
      description: 'Names plants.',
      system_prompt: 'You name plants from field notes.',
      skill_ids: [],
      connector_ids: [],
      ...changes,
    },
    null,
    2,
  )}\n`

/** A valid Specialist in a folder named for its id, with `files` laid over it. */
export function specialistSample(files: Samples = {}, id = 'botanist', folder = id): Samples {
  const all = { 'manifest.json': newManifest(id), 'specialist.json': profileSample(), ...files }
  return Object.fromEntries(Object.entries(all).map(([path, sample]) => [`${folder}/${path}`, sample]))
}

export const SKILL_SAMPLE =
  '---\nname: leaf-key\ndescription: Keys a plant out by its leaves. Use it when a leaf is described.\n---\nStart with the leaf margin.\n'

export const BUNDLING: Samples = {
  'specialist.json': profileSample({ skill_ids: ['leaf-key'] }),
  'skills/leaf-key/SKILL.md': SKILL_SAMPLE,
}
