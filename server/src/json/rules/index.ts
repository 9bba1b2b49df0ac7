import type { Rule } from '../../core/rule'
import type { JsonFile } from '../json-file'

/** The rules for any JSON file with a schema. */
export const JSON_RULES: readonly Rule<JsonFile>[] = []
