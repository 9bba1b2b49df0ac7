import type { Workspace } from '../workspace/workspace'
import type { OurJsonFile } from './authored-file'
import { schemaFor } from './json-schemas'
import type { Suggestion } from './suggestion'

export async function completeJson(workspace: Workspace, file: OurJsonFile, offset: number): Promise<Suggestion[]> {
  const { source, json } = file
  // Without a tree, a text is nested past our limit or is no JSON at all.
  if (!json.root && source.text.trim() !== '') return []
  const schema = JSON.stringify(schemaFor(workspace, file, offset))
  const { getLanguageService, CompletionItemKind, TextDocument } = await import('vscode-json-languageservice')
  // Every address, also one that a "$schema" key gives, is answered with our own schema. Nothing is fetched.
  const service = getLanguageService({ schemaRequestService: () => Promise.resolve(schema) })
  service.configure({ schemas: [{ uri: 'skillwright://schema', fileMatch: ['*'] }] })
  const document = TextDocument.create('skillwright://document.json', 'json', 0, source.text)
  const list = await service.doComplete(document, document.positionAt(offset), service.parseJSONDocument(document))

  const line = source.lineAt(offset)
  return (list?.items ?? []).map(({ kind, label, textEdit, insertText, filterText, documentation, command }) => {
    const range = textEdit && 'range' in textEdit ? textEdit.range : undefined
    const start = range ? Math.max(line.start, Math.min(document.offsetAt(range.start), offset)) : offset
    const end = range ? Math.min(line.end, Math.max(document.offsetAt(range.end), offset)) : offset
    // A string whose closing quote is not typed yet runs over the bracket or comma that follows it.
    const isOpenString = /^"[^"]*$/.test(source.text.slice(start, end))
    const about = typeof documentation === 'object' ? documentation.value : documentation
    const isKey = kind === CompletionItemKind.Property
    return {
      kind: isKey ? 'key' : 'value',
      label,
      span: { start, end: isOpenString ? offset + source.text.slice(offset, end).search(/[^\w-]|$/) : end },
      snippet: textEdit?.newText ?? insertText ?? label,
      filterText,
      ...(isKey ? { documentation: about } : { detail: about }),
      leadsOn: command !== undefined,
    }
  })
}
