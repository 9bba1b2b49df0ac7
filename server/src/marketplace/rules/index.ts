import type { RulePage } from '../../core/rule'
import type { ReleaseKind } from '../release-config'
import type { ReleaseRule } from '../release-subject'
import type { OfferedSkillRule, OfferedSpecialistRule } from '../subjects'
import { committedSecret, notCommitted } from './committed'
import { fieldValue, licence, yaml } from './fields'
import { link, path, skillTooLarge, specialistTooLarge } from './files'
import { forbiddenInRelease, forbiddenText } from './forbidden-text'
import { notInstallable, releasePath, sourceDiffers } from './skill-release'
import { skillNotBundled, specialistJson, template } from './specialist'
import { connectors, layout, skills } from './specialist-release'

export const OFFERED_SKILL_RULES: readonly OfferedSkillRule[] = [
  yaml,
  fieldValue,
  licence,
  link,
  path,
  skillTooLarge,
  committedSecret,
  notCommitted,
]

export const OFFERED_SPECIALIST_RULES: readonly OfferedSpecialistRule[] = [
  specialistJson,
  skillNotBundled,
  template,
  forbiddenText,
  link,
  specialistTooLarge,
]

export const RELEASE_RULES: Record<ReleaseKind, readonly ReleaseRule[]> = {
  skill: [releasePath, notInstallable, sourceDiffers],
  specialist: [layout, skills, connectors, forbiddenInRelease],
}

export const MARKETPLACE_RULES: readonly RulePage[] = [
  ...OFFERED_SKILL_RULES,
  ...OFFERED_SPECIALIST_RULES,
  ...Object.values(RELEASE_RULES).flat(),
]
