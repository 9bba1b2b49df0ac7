import type { Fix, Safety } from '../core/diagnostic'
import { quote } from '../core/phrases'
import type { JsonDocument, JsonPath } from '../syntax/json'
import { removeValue, setValue } from '../syntax/json-edits'

export const removeKeyFix = (document: JsonDocument, path: JsonPath): Fix => ({
  title: `Remove ${quote(String(path.at(-1)))}`,
  safety: 'unsafe',
  edits: removeValue(document, path),
})

/** `value` shows in the title, so it must be no secret. */
export const changeValueFix = (document: JsonDocument, path: JsonPath, value: unknown, safety: Safety): Fix => ({
  title: `Change to ${JSON.stringify(value)}`,
  safety,
  edits: setValue(document, path, value),
})
