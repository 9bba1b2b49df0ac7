import { wholeFile } from '../../core/diagnostic'
import { formatSize } from '../../core/phrases'
import type { Rule } from '../../core/rule'
import { MAX_TEXT_BYTES } from '../../files/tree-file'
import { MAX_JSON_NESTING } from '../../syntax/json'
import type { JsonFile } from '../json-file'
import { settingsExample } from './example'

export const tooLarge: Rule<JsonFile> = {
  code: 'json/too-large',
  severity: 'error',
  unfinished: true,
  summary: 'A JSON file is too large or too deeply nested to check',
  why: `Skillwright reads ${formatSize(MAX_TEXT_BYTES)} of a JSON file, and ${MAX_JSON_NESTING} levels of nesting. None of these formats needs nearly as much.`,
  example: settingsExample(
    { before: '{ "exclude": ["', repeat: 'drafts/', times: 600_000, after: '"] }\n' },
    '{ "exclude": ["drafts/"] }\n',
  ),
  *check({ document, isTooLarge, faults, format }) {
    const at = wholeFile(document.source.file)
    if (isTooLarge) {
      yield {
        at,
        message: `This file is larger than ${formatSize(MAX_TEXT_BYTES)}, so it was not checked. Shorten it.`,
      }
    } else if (faults.length > 0 && !document.root) {
      const message = `This file is nested more than ${MAX_JSON_NESTING} levels deep, so ${format.consequence}.`
      yield { at, message }
    }
  },
}
