import type { Samples } from '../../core/example'
import type { RulePage } from '../../core/rule'

const SPECIALIST: Samples = {
  'microbiologist/manifest.json':
    '{ "schema_version": 1, "id": "microbiologist", "version": "1.0.0", "exported_with_app_version": "1.0.0" }\n',
  'microbiologist/specialist.json':
    '{ "name": "Microbiologist", "description": "Reads plates.", "system_prompt": "You read plates.", "skill_ids": [], "connector_ids": [] }\n',
}

export const wrapper: RulePage = {
  code: 'archive/wrapper',
  severity: 'error',
  summary: 'A Specialist is not at the top of its archive or alone in one folder',
  why: 'Open-Science takes a Specialist from the top of an archive, or from exactly one folder with nothing beside it. It refuses any other layout.',
  example: { preview: 'packed', bad: { ...SPECIALIST, 'README.md': 'Notes\n' }, good: SPECIALIST },
}
