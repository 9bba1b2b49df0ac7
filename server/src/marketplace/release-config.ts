import skillSchema from '../../../schemas/skill-release.schema.json'
import validateSkill from '../../../schemas/skill-release.schema.json?validator'
import specialistSchema from '../../../schemas/specialist-release.schema.json'
import validateSpecialist from '../../../schemas/specialist-release.schema.json?validator'
import { KiB } from '../core/phrases'
import { completeVersion } from '../core/version'
import { asciiOf } from '../files/encoding'
import { baseName } from '../files/paths'
import type { TreeFile } from '../files/tree-file'
import { changeValueFix } from '../json/fixes'
import type { JsonFormat } from '../json/json-file'

export const RELEASE_NAME = 'release.config.json'
/** Beside a Specialist's `release.config.json`. */
export const PACKAGE_FOLDER = 'package'

export interface SkillRelease {
  schema_version: 1
  id: string
  version: string
  category: string
  display_name?: string
  source: { repository: string; commit: string; path: string }
  license_files: string[]
}

export interface SpecialistRelease {
  source: { repository: string; commit: string; license: string }
  marketplace: { display_name: string; summary: string; publisher: { id: string; name: string; url: string } }
  skills: { id: string; name: string; display_name: string; description: string; path: string }[]
  connectors: { id: string; required: boolean; default_selected: boolean }[]
}

export type ReleaseKind = 'skill' | 'specialist'

export const SUBMISSION_REFUSED = 'the marketplace will refuse this submission'

const advise: JsonFormat['advise'] = ({ kind, path, value, error, schema }, document) => {
  if (kind !== 'invalid-value' || typeof value !== 'string') return undefined
  // Unlike the app, a marketplace counts an emoji as one character.
  const fits = error.keyword === 'maxLength' && [...value].length <= Number(error.params.limit)
  if (fits && new RegExp(schema?.pattern ?? '', 'u').test(value)) return 'covered'
  const version = path.join() === 'version' && error.keyword === 'pattern' ? completeVersion(value) : undefined
  if (version === undefined || version === value) return undefined
  return {
    message: `"version" is not a semantic version, so ${SUBMISSION_REFUSED}. Write "${version}".`,
    fixes: [changeValueFix(document, path, version, 'safe')],
  }
}

const COMMON = { toleratesByteOrderMark: false, consequence: SUBMISSION_REFUSED, advise }

export const RELEASE_FORMATS: Record<ReleaseKind, JsonFormat> = {
  skill: { ...COMMON, schema: skillSchema, validate: validateSkill },
  specialist: { ...COMMON, schema: specialistSchema, validate: validateSpecialist },
}

/** Other tools have a file of this name too, so it counts only in a marketplace's layout, or with its rarer keys. */
export function releaseKindOf(path: string, file: TreeFile): ReleaseKind | undefined {
  if (baseName(path) !== RELEASE_NAME) return undefined
  if (/\/specialists\/[^/]+\/versions\/[^/]+\/[^/]+$/.test(path)) return 'specialist'
  if (path.includes('/authoring/submissions/')) return 'skill'
  const text = asciiOf(file.read(64 * KiB)).toString()
  const has = (...keys: string[]): boolean => keys.every((key) => new RegExp(`"${key}"\\s*:`, 'i').test(text))
  if (has('marketplace', 'skills')) return 'specialist'
  return has('source', 'license_?files') || has('schema_?version', 'category') ? 'skill' : undefined
}
