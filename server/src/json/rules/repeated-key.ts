import { quote } from '../../core/phrases'
import type { Finding, Rule } from '../../core/rule'
import { type JsonDocument, type JsonNode, keyOf, propertiesOf, spanOf } from '../../syntax/json'
import { removeMember } from '../../syntax/json-edits'
import type { JsonFile } from '../json-file'
import { settingsExample } from './example'

export const repeatedKey: Rule<JsonFile> = {
  code: 'json/repeated-key',
  severity: 'warning',
  summary: 'A JSON object has the same key twice',
  why: 'Only the last one counts, and the earlier value is silently lost.',
  example: settingsExample('{ "exclude": ["old/"], "exclude": ["drafts/"] }\n', '{ "exclude": ["old/", "drafts/"] }\n'),
  check: ({ document, value }) => (value !== undefined && document.root ? repeatsUnder(document, document.root) : []),
}

function* repeatsUnder(document: JsonDocument, node: JsonNode): Generator<Finding> {
  const { source } = document
  const properties = propertiesOf(node)
  const lastByKey = new Map(properties.map((property) => [keyOf(property), property]))
  for (const property of properties) {
    const key = keyOf(property)
    const last = lastByKey.get(key)
    if (!last || last === property) continue
    const safety = source.slice(spanOf(last)) === source.slice(spanOf(property)) ? 'safe' : 'unsafe'
    yield {
      at: source.at(spanOf(property.children?.[0] ?? property)),
      subject: key,
      message: `${quote(key)} is set again on line ${source.position(last.offset).line}, so this value is ignored. Keep one of them.`,
      fixes: [{ title: `Remove the ignored ${quote(key)}`, safety, edits: removeMember(document, property) }],
    }
  }
  for (const child of node.children ?? []) if (child.children) yield* repeatsUnder(document, child)
}
