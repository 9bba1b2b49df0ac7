import type { Edit } from '../core/diagnostic'
import { Refusal } from '../core/errors'
import type { JsonDocument } from '../syntax/json'
import { setValue } from '../syntax/json-edits'
import { requireObject } from './profile'

const PROMPT_KEY = 'system_prompt'

/** Empty where the key is not there yet. */
export function promptOf(profile: JsonDocument): string {
  requireObject(profile)
  const node = profile.node([PROMPT_KEY])
  if (node && node.type !== 'string') throw new Refusal(`"${PROMPT_KEY}" is not a text. Mend it first.`)
  return String(node?.value ?? '')
}

/** Touches nothing else in the file, and nothing at all where the prompt is the same. */
export function setPrompt(profile: JsonDocument, text: string): Edit[] {
  const present = promptOf(profile)
  // An editor on Windows ends new lines its own way, and each of those would count against the limit.
  const prompt = present.includes('\r\n') ? text : text.replaceAll('\r\n', '\n')
  return prompt === present ? [] : setValue(profile, [PROMPT_KEY], prompt)
}
