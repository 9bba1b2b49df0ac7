import type { SkillRule } from '../subject'

export const SKILL_RULES: readonly SkillRule[] = []
