import type { Edit, Span } from '../core/diagnostic'
import { Refusal, causeOf } from '../core/errors'
import { SourceText } from '../core/source-text'
import { baseName, joinPath } from '../files/paths'
import { PROFILE_NAME } from '../open-science/specialist-files'
import { JsonDocument, type JsonNode, spanOf } from '../syntax/json'
import { setValue } from '../syntax/json-edits'
import type { Workspace } from '../workspace/workspace'

/** The kinds of package that a Specialist names, and the list that holds each. */
export const LIST_KEYS = { skill: 'skill_ids', connector: 'connector_ids' } as const
export type ListedKind = keyof typeof LIST_KEYS

export interface ListedName {
  name: string
  /** Without the quotes. */
  span: Span
}

/** A file with any unsaved text. */
export function readSource(workspace: Workspace, file: string): SourceText {
  try {
    return new SourceText(file, workspace.overlay.open(file).decode())
  } catch (error) {
    throw new Refusal(`${baseName(file)} cannot be read: ${causeOf(error)}.`)
  }
}

export const readProfile = (workspace: Workspace, specialist: string): JsonDocument =>
  new JsonDocument(readSource(workspace, joinPath(specialist, PROFILE_NAME)))

/** The inside of a string, also of one whose closing quote is not typed yet. */
export function insideQuotes({ source }: JsonDocument, node: JsonNode): Span {
  const { start, end } = spanOf(node)
  return { start: start + 1, end: end > start + 1 && source.text[end - 1] === '"' ? end - 1 : end }
}

export function namesIn(document: JsonDocument, key: string): ListedName[] {
  const list = document.node([key])
  return (list?.type === 'array' ? (list.children ?? []) : [])
    .filter(({ type }) => type === 'string')
    .map((node) => ({ name: String(node.value).trim(), span: insideQuotes(document, node) }))
}

/** An edit that has to be right in one go is made only in a file whose structure is certain. */
export function requireObject({ root, errors, source }: JsonDocument): void {
  if (root?.type !== 'object' || errors.length > 0 || source.encoding !== 'utf-8')
    throw new Refusal(`${baseName(source.file)} is not a valid JSON object in UTF-8. Mend it first.`)
}

export function addToList(profile: JsonDocument, kind: ListedKind, name: string): Edit[] {
  requireObject(profile)
  const key = LIST_KEYS[kind]
  const list = profile.node([key])
  if (list && list.type !== 'array') throw new Refusal(`"${key}" in ${PROFILE_NAME} is not a list. Mend it first.`)
  if (namesIn(profile, key).some((listed) => listed.name === name)) return []
  return setValue(profile, [key, list?.children?.length ?? 0], name)
}
