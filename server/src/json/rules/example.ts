import type { Example, Sample } from '../../core/example'

/** The examples use the settings file, as it is the shortest file with a schema. */
export const settingsExample = (bad: Sample, good: Sample): Example => ({
  bad: { 'skillwright.json': bad },
  good: { 'skillwright.json': good },
})

const MANIFEST = '{ "schema_version": 1, "id": "botanist", "version": "1.0.0", "exported_with_app_version": "1.0.0" }\n'

const specialistWith = (lists: string): Example['good'] => ({
  'botanist/manifest.json': MANIFEST,
  'botanist/specialist.json': `{\n  "name": "Botanist",\n  "description": "Names plants.",\n  "system_prompt": "You name plants.",\n  ${lists}\n}\n`,
})

/** For the faults that the settings cannot have. `bad` and `good` are the last members of a `specialist.json`. */
export const listsExample = (bad: string, good: string): Example => ({
  bad: specialistWith(bad),
  good: specialistWith(good),
})
