import { CONNECTOR_RULES } from '../connector/rules'
import { type RulePage, checkFailed, checkLimit } from '../core/rule'
import { FILE_RULES } from '../files/rules'
import { JSON_RULES } from '../json/rules'
import { ARCHIVE_RULES } from '../judging/rules'
import { MARKETPLACE_RULES } from '../marketplace/rules'
import { HELPER_RULES } from '../skill/helpers/rules'
import { SKILL_RULES } from '../skill/rules'
import { SPECIALIST_RULES } from '../specialist/rules'
import { documentMisnamed } from './rules/document-misnamed'
import { unknownRule } from './rules/unknown-rule'

// A set, because a rule may serve several formats.
export const ALL_RULES: readonly RulePage[] = [
  ...new Set([
    ...SKILL_RULES,
    documentMisnamed,
    ...HELPER_RULES,
    ...FILE_RULES,
    ...JSON_RULES,
    ...SPECIALIST_RULES,
    ...CONNECTOR_RULES,
    ...ARCHIVE_RULES,
    ...MARKETPLACE_RULES,
    unknownRule,
    checkFailed,
    checkLimit,
  ]),
]
