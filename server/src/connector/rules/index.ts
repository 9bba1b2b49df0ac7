import type { RulePage } from '../../core/rule'

export const CONNECTOR_RULES: readonly RulePage[] = []
