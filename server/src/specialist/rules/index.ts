import type { RulePage } from '../../core/rule'

export const SPECIALIST_RULES: readonly RulePage[] = []
