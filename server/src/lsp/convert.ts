import type * as lsp from 'vscode-languageserver/node'
import { URI } from 'vscode-uri'
import type { Edit, Position, Range } from '../core/diagnostic'
import { toEnginePath } from '../files/paths'

/** Undefined for a document that is no file on this machine. */
export function pathOfUri(uri: string): string | undefined {
  const parsed = URI.parse(uri)
  return parsed.scheme === 'file' ? toEnginePath(parsed.fsPath) : undefined
}

export const uriOfPath = (path: string): string => URI.file(path).toString()

const toPosition = ({ line, column }: Position): lsp.Position => ({ line: line - 1, character: column - 1 })

/** A fault with no place in a text shows at the start of its file. */
export function toRange(range: Range | null): lsp.Range {
  const start = { line: 0, character: 0 }
  return range ? { start: toPosition(range.start), end: toPosition(range.end) } : { start, end: start }
}

export function toWorkspaceEdit(edits: readonly Edit[], uriOf: (path: string) => string): lsp.WorkspaceEdit {
  const changes: Record<string, lsp.TextEdit[]> = {}
  for (const { file, range, text } of edits)
    (changes[uriOf(file)] ??= []).push({ range: toRange(range), newText: text })
  return { changes }
}
