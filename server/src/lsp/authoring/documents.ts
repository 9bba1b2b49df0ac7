import type { Range, TextDocumentIdentifier, TextDocumentPositionParams } from 'vscode-languageserver/node'
import { type AuthoredFile, recognize } from '../../authoring/authored-file'
import type { Span } from '../../core/diagnostic'
import { SourceText } from '../../core/source-text'
import { pathOfUri, toRange } from '../convert'
import type { Session } from '../session'

export const rangeIn = (source: SourceText, span: Span): Range => toRange(source.range(span))

/** Undefined for a document that is not open, or is none of ours. */
export function fileOf({ documents, workspace }: Session, { uri }: TextDocumentIdentifier): AuthoredFile | undefined {
  const [document, path] = [documents.get(uri), pathOfUri(uri)]
  return document && path !== undefined ? recognize(workspace, SourceText.of(path, document.getText())) : undefined
}

export function cursorOf(
  session: Session,
  { textDocument, position }: TextDocumentPositionParams,
): { file: AuthoredFile; offset: number } | undefined {
  const file = fileOf(session, textDocument)
  const offset = session.documents.get(textDocument.uri)?.offsetAt(position)
  return file && offset !== undefined ? { file, offset } : undefined
}
