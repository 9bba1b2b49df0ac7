import type { Sample, Samples } from '../../core/example'

export const FIELDS = 'name: audit\ndescription: Audits a table before it is analysed.'

export const documentWith = (block = FIELDS, body = 'Report each gap.'): string => `---\n${block}\n---\n${body}\n`

/** A Skill for a rule's page, with more files under its folder. */
export const skillWith = (document: Sample = documentWith(), others: Samples = {}): Samples => ({
  'audit/SKILL.md': document,
  ...Object.fromEntries(Object.entries(others).map(([path, sample]) => [`audit/${path}`, sample])),
})

export const skillWithFields = (block: string): Samples => skillWith(documentWith(block))

export const skillSaying = (body: string, others?: Samples): Samples => skillWith(documentWith(FIELDS, body), others)

/** A Specialist that bundles one Skill. */
export const bundledWith = (document: string): Samples => ({
  'auditor/manifest.json':
    '{ "schema_version": 1, "id": "auditor", "version": "1.0.0", "exported_with_app_version": "1.0.0" }',
  'auditor/specialist.json':
    '{ "name": "Auditor", "description": "Checks tables.", "system_prompt": "Be exact.", "skill_ids": ["audit"], "connector_ids": [] }',
  'auditor/skills/audit/SKILL.md': document,
})
