import type { Rule } from '../../core/rule'
import { removeValue } from '../../syntax/json-edits'
import { type JsonFile, findingsFor, pathLabel } from '../json-file'
import { listsExample } from './example'

export const repeatedItem: Rule<JsonFile> = {
  code: 'json/repeated-item',
  severity: 'error',
  summary: 'A list has the same item twice',
  why: 'Open-Science does not merge repeats in a list of names. It refuses the file.',
  example: listsExample(
    '"skill_ids": [],\n  "connector_ids": ["pubmed", "pubmed"]',
    '"skill_ids": [],\n  "connector_ids": ["pubmed"]',
  ),
  check: (json) =>
    findingsFor(json, 'repeated-item', ({ path }) => ({
      message: `This is in "${pathLabel(path.slice(0, -1))}" twice, so ${json.format.consequence}. Remove the repeat.`,
      fixes: [{ title: 'Remove the repeat', safety: 'safe', edits: removeValue(json.document, path) }],
    })),
}
