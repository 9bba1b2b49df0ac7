import * as fs from 'node:fs'
import { TextDocument } from 'vscode-languageserver-textdocument'
import { URI } from 'vscode-uri'
import { startEditor } from '../support/lsp'
import { manifestText, profileText } from '../support/samples'
import { type Files, sandbox } from '../support/sandbox'

const CURSOR = '‸'

export const specialist = (folder: string, changes = {}) => ({
  [`${folder}/manifest.json`]: manifestText({ id: folder }),
  [`${folder}/specialist.json`]: profileText({ name: folder, ...changes }),
})

/** A scanned workspace, and ways to ask the server about a text with a cursor in it. */
export async function workspaceWith(files: Files, options?) {
  const box = sandbox(files)
  const editor = await startEditor(box, options)
  await editor.settled()
  const opened = new Set()

  async function show(file: string, text = box.text(file)) {
    await (opened.has(file) ? editor.type(file, text) : editor.open(file, text))
    opened.add(file)
  }
  async function ask(method: string, file: string, marked: string, more = {}) {
    await show(file, marked.replace(CURSOR, ''))
    return editor.request(`textDocument/${method}`, { ...editor.at(file, '', marked.indexOf(CURSOR)), ...more })
  }
  const items = async (file: string, marked: string) => (await ask('completion', file, marked))?.items ?? []

  return {
    box,
    editor,
    show,
    ask,
    items,
    /** Asks with the cursor just inside the first `word` of a saved file. */
    askAt: (method: string, file: string, word: string, more = {}) =>
      ask(method, file, box.text(file).replace(word, word[0] + CURSOR + word.slice(1)), more),
    labels: async (file: string, marked: string) => (await items(file, marked)).map(({ label }) => label),
    /** The text after the completion with this label is taken. */
    async take(file: string, marked: string, label: string) {
      const { textEdit } = (await items(file, marked)).find((item) => item.label === label)
      return editor.edited(file, [textEdit])
    },
    nameOf: (uri: string) => decodeURIComponent(uri.slice(editor.uri('').length + 1)),
  }
}

/** Applies a workspace edit to the disk as editors do: in order, up to the first failure. */
export function applyOnDisk({ changes = {}, documentChanges = [] }) {
  const steps = [
    ...documentChanges,
    ...Object.entries(changes).map(([uri, edits]) => ({ textDocument: { uri }, edits })),
  ]
  for (const { kind, oldUri, newUri, textDocument, edits } of steps) {
    if (kind === 'rename') fs.renameSync(URI.parse(oldUri).fsPath, URI.parse(newUri).fsPath)
    else {
      const path = URI.parse(textDocument.uri).fsPath
      fs.writeFileSync(
        path,
        TextDocument.applyEdits(TextDocument.create('', '', 0, fs.readFileSync(path, 'utf8')), edits),
      )
    }
  }
}
