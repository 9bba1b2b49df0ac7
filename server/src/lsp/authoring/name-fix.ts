import type { CodeAction } from 'vscode-languageserver/node'
import { recognize } from '../../authoring/authored-file'
import { readSource } from '../../authoring/profile'
import { nameAt } from '../../authoring/references'
import { editsBesideName } from '../../authoring/rename'
import type { Edit } from '../../core/diagnostic'
import { Refusal } from '../../core/errors'
import { SourceText, applyEdits } from '../../core/source-text'
import { baseName } from '../../files/paths'
import { entryFor, fieldOf, isDocumentName, readDocument } from '../../open-science/skill-document'
import { toWorkspaceEdit } from '../convert'
import type { Session } from '../session'
import { announce } from './rename'

/** A fix that gives a Skill another name. It travels to the editor and back as a code action's `data`. */
interface NameFix {
  file: string
  /** Where the name stands. */
  offset: number
  newName: string
  edits: Edit[]
}

function nameFixOf({ workspace }: Session, edits: Edit[]): NameFix | undefined {
  const file = edits[0]?.file
  if (file === undefined || !isDocumentName(baseName(file)) || edits.some((edit) => edit.file !== file))
    return undefined
  const source = readSource(workspace, file)
  const document = readDocument(source)
  const span = entryFor(document, 'name')?.valueSpan
  if (!span || !edits.some(({ range }) => range.start.offset <= span.end && span.start <= range.end.offset))
    return undefined
  const [name, newName] = [document, readDocument(SourceText.of(file, applyEdits(source.text, edits)))].map((each) =>
    fieldOf(each, 'name')?.trim(),
  )
  return name && newName && name !== newName ? { file, offset: span.start, newName, edits } : undefined
}

/** The part of a code action that carries a fix's edits. A fix that sets a Skill's name is the whole rename. */
export function editOfFix(session: Session, edits: Edit[]): Pick<CodeAction, 'edit' | 'data'> {
  const fix = nameFixOf(session, edits)
  if (!fix) return { edit: toWorkspaceEdit(edits, session.uriOf) }
  // The whole rename reads many files, so it waits until the fix is chosen where the editor can ask again.
  const canWait = session.client.textDocument?.codeAction?.resolveSupport?.properties.includes('edit')
  return canWait ? { data: fix } : { edit: wholeRename(session, fix) }
}

export const resolveFix = (session: Session, action: CodeAction): CodeAction =>
  action.data ? { ...action, edit: wholeRename(session, action.data as NameFix) } : action

function wholeRename(session: Session, { file, offset, newName, edits }: NameFix): CodeAction['edit'] {
  const { workspace, uriOf } = session
  try {
    const authored = recognize(workspace, readSource(workspace, file))
    const use = authored && nameAt(workspace, authored, offset)
    const beside = use ? editsBesideName(workspace, use, newName) : []
    if (beside.length > 0) announce(session, [...edits, ...beside])
    return toWorkspaceEdit([...edits, ...beside], uriOf)
  } catch (error) {
    // The name can still be set, and whatever then lists the old one is reported.
    if (error instanceof Refusal) return toWorkspaceEdit(edits, uriOf)
    throw error
  }
}
