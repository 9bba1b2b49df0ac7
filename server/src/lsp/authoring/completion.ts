import { type CompletionItem, CompletionItemKind, InsertTextFormat } from 'vscode-languageserver/node'
import { complete } from '../../authoring/complete'
import { explain } from '../../authoring/hover'
import { type Suggestion, snippetText } from '../../authoring/suggestion'
import type { SourceText } from '../../core/source-text'
import type { Feature } from '../feature'
import { cursorOf, rangeIn } from './documents'

const MAX_PATHS = 500

const KINDS = { key: CompletionItemKind.Property, value: CompletionItemKind.Value, file: CompletionItemKind.File }

// VS Code's own command, which other editors know too or pass over.
const SUGGEST_AGAIN = { title: 'Suggest', command: 'editor.action.triggerSuggest' }

function toItem(source: SourceText, suggestion: Suggestion, rank: number, takesSnippets: boolean): CompletionItem {
  const { label, kind, span, snippet, filterText, detail, documentation, leadsOn } = suggestion
  return {
    label,
    kind: KINDS[kind],
    detail,
    documentation,
    filterText,
    sortText: String(rank).padStart(5, '0'),
    insertTextFormat: takesSnippets ? InsertTextFormat.Snippet : InsertTextFormat.PlainText,
    textEdit: { range: rangeIn(source, span), newText: takesSnippets ? snippet : snippetText(snippet) },
    command: leadsOn && takesSnippets ? SUGGEST_AGAIN : undefined,
  }
}

/** Neither waits for the scan of the workspace: they answer from what is known so far. */
export const completionAndHover: Feature = {
  capabilities: { completionProvider: { triggerCharacters: ['"', '/', '(', '`'] }, hoverProvider: true },
  register(session) {
    const { connection, workspace } = session
    connection.onCompletion(async (params) => {
      const cursor = cursorOf(session, params)
      if (!cursor) return null
      const all = await complete(workspace, cursor.file, cursor.offset)
      const shown = all[0]?.kind === 'file' ? all.slice(0, MAX_PATHS) : all
      const takesSnippets = session.client.textDocument?.completion?.completionItem?.snippetSupport ?? false
      return {
        isIncomplete: shown.length < all.length || !workspace.catalog.complete,
        items: shown.map((suggestion, rank) => toItem(cursor.file.source, suggestion, rank, takesSnippets)),
      }
    })
    connection.onHover((params) => {
      const cursor = cursorOf(session, params)
      const found = cursor && explain(workspace, cursor.file, cursor.offset)
      if (!found) return null
      const contents = { kind: 'markdown' as const, value: found.paragraphs.join('\n\n') }
      return { contents, range: rangeIn(cursor.file.source, found.span) }
    })
  },
}
