import { compareText } from '../core/diagnostic'
import { Refusal } from '../core/errors'
import { nearest } from '../core/nearest'
import { listOf, quote } from '../core/phrases'
import { maskSecrets } from '../core/secrets'
import type { InstalledSpecialist, Library } from './library'
import type { ExportPlanSummary, SkillRelation } from './library-types'
import type { ExportRecord } from './lock-file'

export interface RelatedSkill {
  name: string
  relation: SkillRelation
  /** Null where it is built in or missing. */
  path: string | null
}

/** Every Skill that a Specialist lists, owns or bundles, by name. `from` is where the last export found each. */
export function skillsOf(
  library: Library,
  specialist: InstalledSpecialist,
  from: ExportRecord['from'] = {},
): RelatedSkill[] {
  const bundled = library.bundledBy(specialist)
  const builtIns = [library.builtIns, library.settingsIn(specialist.path).builtIns]
  const lastFolders = new Map(Object.entries(from))
  const owned = library.ownedBy(specialist)
  return [...new Set([...specialist.skills, ...owned, ...bundled.keys()])]
    .sort(compareText)
    .map((name): RelatedSkill => {
      if (builtIns.some(({ skills }) => skills.has(name))) return { name, relation: 'built-in', path: null }
      const path = bundled.get(name) ?? library.skillsNamed(name, lastFolders.get(name))[0]
      if (path === undefined) return { name: maskSecrets(name), relation: 'missing', path: null }
      return { name, relation: bundled.has(name) ? 'bundled' : owned.includes(name) ? 'owned' : 'referenced', path }
    })
}

export function refuseStrangers(chosen: readonly string[], skills: readonly RelatedSkill[]): void {
  const names = skills.map(({ name }) => name)
  const stranger = chosen.find((name) => !names.includes(name))
  if (stranger === undefined) return
  const meant = nearest(stranger, names)
  const hint = meant ? `Did you mean "${meant}"?` : names.length > 0 ? `It has ${listOf(names)}.` : 'It has none.'
  throw new Refusal(`${quote(stranger)} is not one of this Specialist's Skills, so nothing was done. ${hint}`)
}

export function summaryOf({ path, id, name, version }: InstalledSpecialist): ExportPlanSummary['specialist'] {
  return { path, id: id && maskSecrets(id), name: maskSecrets(name), version: version && maskSecrets(version) }
}
