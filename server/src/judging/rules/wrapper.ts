import type { Samples } from '../../core/example'
import { quotePath } from '../../core/phrases'
import type { ArchiveRule } from './telling'

const SPECIALIST: Samples = {
  'microbiologist/manifest.json':
    '{ "schema_version": 1, "id": "microbiologist", "version": "1.0.0", "exported_with_app_version": "1.0.0" }\n',
  'microbiologist/specialist.json':
    '{ "name": "Microbiologist", "description": "Reads plates.", "system_prompt": "You read plates.", "skill_ids": [], "connector_ids": [] }\n',
}

export const wrapper: ArchiveRule = {
  code: 'archive/wrapper',
  severity: 'error',
  summary: 'A Specialist lies too deep in its archive, or has other files beside its folder',
  why: 'Open-Science takes a Specialist from the top of an archive, or from exactly one folder with nothing beside it. It refuses any other layout.',
  example: { preview: 'packed', bad: { ...SPECIALIST, 'README.md': 'Notes\n' }, good: SPECIALIST },
  tell(cause) {
    const name = quotePath(cause.name)
    const fault =
      (cause.kind === 'wrapper-too-deep' && `The Specialist lies in ${name}, which is more than one folder deep`) ||
      (cause.kind === 'beside-wrapper' && `${name} lies outside the Specialist's folder ${quotePath(cause.wrapper)}`)
    return (
      fault !== false && {
        message: `${fault}, so Open-Science will refuse the whole archive.`,
        advice: "Make the archive from the Specialist's folder alone.",
        group: cause.kind,
        isOfArchive: true,
      }
    )
  },
}
