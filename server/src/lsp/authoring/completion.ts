import {
  type CompletionItem,
  CompletionItemKind,
  InsertTextFormat,
  type MarkupContent,
} from 'vscode-languageserver/node'
import { complete } from '../../authoring/complete'
import { completeCommand } from '../../authoring/complete-command'
import { explain } from '../../authoring/hover'
import { type Suggestion, hasFields, snippetText, upToCursor } from '../../authoring/suggestion'
import type { SourceText } from '../../core/source-text'
import type { Feature } from '../feature'
import type { Session } from '../session'
import { cursorOf, rangeIn } from './documents'

const MAX_PATHS = 500

const KINDS = { key: CompletionItemKind.Property, value: CompletionItemKind.Value, file: CompletionItemKind.File }

const SUGGEST_AGAIN = { title: 'Suggest', command: 'editor.action.triggerSuggest' }

function toItem(source: SourceText, suggestion: Suggestion, rank: number, session: Session): CompletionItem {
  const takesSnippets = session.client.textDocument?.completion?.completionItem?.snippetSupport ?? false
  const { label, kind, span, snippet, filterText, detail, documentation, leadsOn } = suggestion
  // Neovim inserts plain text as soon as it is selected, and a snippet only once it is confirmed.
  const isSnippet = takesSnippets && hasFields(snippet)
  return {
    label,
    kind: KINDS[kind],
    detail,
    documentation,
    filterText,
    sortText: String(rank).padStart(5, '0'),
    insertTextFormat: isSnippet ? InsertTextFormat.Snippet : InsertTextFormat.PlainText,
    textEdit: { range: rangeIn(source, span), newText: isSnippet ? snippet : snippetText(snippet) },
    command: leadsOn && session.clientRuns(SUGGEST_AGAIN.command) ? SUGGEST_AGAIN : undefined,
  }
}

/** Hovers use only these marks: code, bold, quotations, and backslashes before a package's own punctuation. */
const plainText = (markdown: string): string =>
  markdown.replace(/^(`{3,}).*\n([^]*?)\n\1$|\\(\W|_)|(`+)(.+?)\4|\*\*|^> /gm, '$2$3$5')

/** Neither waits for the scan of the workspace: they answer from what is known so far. */
export const completionAndHover: Feature = {
  capabilities: { completionProvider: { triggerCharacters: ['"', '/', '(', '`', '-'] }, hoverProvider: true },
  register(session) {
    const { connection, workspace } = session
    connection.onCompletion(async (params) => {
      const cursor = cursorOf(session, params)
      if (!cursor) return null
      const { file, offset } = cursor
      // A hyphen also starts a list item or a fence, so only in a command does it ask for anything.
      const afterHyphen = params.context?.triggerCharacter === '-'
      const all = !afterHyphen
        ? await complete(workspace, file, offset)
        : 'tree' in file
          ? completeCommand(file, offset)
          : []
      const shown = all[0]?.kind === 'file' ? all.slice(0, MAX_PATHS) : all
      // No capability tells of this. Elsewhere it would leave the cursor inside the quotes.
      const fitted =
        session.clientName === 'Neovim' ? shown.map((each) => upToCursor(each, file.source.text, offset)) : shown
      return {
        isIncomplete: shown.length < all.length || !workspace.catalog.complete,
        items: fitted.map((suggestion, rank) => toItem(file.source, suggestion, rank, session)),
      }
    })
    connection.onHover((params) => {
      const cursor = cursorOf(session, params)
      const found = cursor && explain(workspace, cursor.file, cursor.offset)
      if (!found) return null
      const value = found.paragraphs.join('\n\n')
      const takesMarkdown = session.client.textDocument?.hover?.contentFormat?.includes('markdown')
      const contents: MarkupContent = takesMarkdown
        ? { kind: 'markdown', value }
        : { kind: 'plaintext', value: plainText(value) }
      return { contents, range: rangeIn(cursor.file.source, found.span) }
    })
  },
}
