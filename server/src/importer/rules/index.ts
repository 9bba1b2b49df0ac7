import type { RulePage } from '../../core/rule'

export const ARCHIVE_RULES: readonly RulePage[] = []
