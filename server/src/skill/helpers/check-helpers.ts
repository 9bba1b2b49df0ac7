import { type Diagnostic, isError } from '../../core/diagnostic'
import { runRules } from '../../core/rule'
import { JSON_RULES } from '../../json/rules'
import { helperManifestOf } from '../../open-science/helpers/manifest'
import { HELPER_RULES } from './rules'
import type { HelperSubject } from './subject'

/** What the app does with a faulty helper inside a Specialist is not confirmed, so there a fault is a warning. */
export function checkHelpers(skill: Omit<HelperSubject, 'manifest'>, isBundled: boolean): Diagnostic[] {
  const read = helperManifestOf(skill.tree)
  if (!read) return []
  const manifest = isBundled
    ? { ...read, format: { ...read.format, consequence: "this Skill's helpers will not load" } }
    : read
  const { file } = manifest.document.source
  const diagnostics = [...runRules(JSON_RULES, manifest, file), ...runRules(HELPER_RULES, { ...skill, manifest }, file)]
  return diagnostics.map((found) =>
    isBundled && isError(found) && !found.unfinished ? { ...found, severity: 'warning' } : found,
  )
}
