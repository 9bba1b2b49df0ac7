import { spawn } from 'node:child_process'
import { onTestFinished, vi } from 'vitest'
import { StreamMessageReader, StreamMessageWriter, createMessageConnection } from 'vscode-languageserver/node'
import { TextDocument } from 'vscode-languageserver-textdocument'
import { URI } from 'vscode-uri'
import { PROGRAM, type Sandbox } from './sandbox'

const CAPABILITIES = {
  workspace: {
    applyEdit: true,
    workspaceFolders: true,
    didChangeWatchedFiles: { dynamicRegistration: true },
    workspaceEdit: { documentChanges: true, resourceOperations: ['create', 'rename', 'delete'] },
  },
  textDocument: {
    completion: { completionItem: { snippetSupport: true } },
    hover: { contentFormat: ['markdown'] },
    documentSymbol: { hierarchicalDocumentSymbolSupport: true },
    codeAction: { codeActionLiteralSupport: { codeActionKind: { valueSet: [] } } },
  },
  experimental: {
    commands: [
      'editor.action.triggerSuggest',
      ...['testConnection', 'exportConnector', 'importConnectors'].map((name) => `skillwright.${name}`),
    ],
  },
}

/** The real server over a real connection, with `box`'s folders as its workspace. Files are named relative to the box. */
export async function startEditor(box: Sandbox, { folders = [''], capabilities = CAPABILITIES, clientInfo } = {}) {
  const child = spawn(process.execPath, [PROGRAM, 'lsp', '--stdio'], { stdio: ['pipe', 'pipe', 'inherit'] })
  const connection = createMessageConnection(
    new StreamMessageReader(child.stdout),
    new StreamMessageWriter(child.stdin),
  )
  onTestFinished(() => {
    connection.dispose()
    child.kill()
  })
  const uri = (file: string) => URI.file(box.path(file)).toString()
  const published = new Map()
  const open = new Map<string, TextDocument>()
  /** What the server asked of the editor, such as `workspace/applyEdit`. */
  const asked = []
  connection.onNotification(
    'textDocument/publishDiagnostics',
    (params) => void published.set(params.uri, params.diagnostics),
  )
  connection.onRequest((method, params) => {
    asked.push({ method, params })
    return method === 'workspace/applyEdit' ? { applied: true } : null
  })
  connection.listen()
  const workspaceFolders = folders.map((folder) => ({ uri: uri(folder), name: folder }))
  const { capabilities: offered } = await connection.sendRequest('initialize', {
    processId: null,
    rootUri: null,
    clientInfo,
    capabilities,
    workspaceFolders,
  })
  await connection.sendNotification('initialized', {})

  const editor = {
    connection,
    offered,
    asked,
    uri,
    request: (method: string, params?) => connection.sendRequest(method, params),
    /** Resolves once the server has taken in all that was sent. */
    settled: () => connection.sendRequest('skillwright/packages', null),
    text: (file: string) => open.get(file).getText(),
    async open(file: string, text = box.text(file).replace(/^\uFEFF/, '')) {
      const languageId = file.endsWith('.json') ? 'json' : 'markdown'
      open.set(file, TextDocument.create(uri(file), languageId, 1, text))
      await connection.sendNotification('textDocument/didOpen', {
        textDocument: { uri: uri(file), languageId, version: 1, text },
      })
    },
    async type(file: string, text: string) {
      const document = open.get(file)
      TextDocument.update(document, [{ text }], document.version + 1)
      const textDocument = { uri: uri(file), version: document.version }
      await connection.sendNotification('textDocument/didChange', { textDocument, contentChanges: [{ text }] })
    },
    async close(file: string) {
      open.delete(file)
      await connection.sendNotification('textDocument/didClose', { textDocument: { uri: uri(file) } })
    },
    changedOnDisk: (...files: string[]) =>
      connection.sendNotification('workspace/didChangeWatchedFiles', {
        changes: files.map((file) => ({ uri: uri(file), type: 2 })),
      }),
    async diagnostics(file: string) {
      await editor.settled()
      return published.get(uri(file)) ?? []
    },
    codes: async (file: string) => (await editor.diagnostics(file)).map(({ code }) => code),
    /** The request parameters for the place `shift` characters into the first `text` of an open file. */
    at(file: string, text: string, shift = 0) {
      const offset = editor.text(file).indexOf(text)
      if (offset < 0) throw new Error(`${file} has no ${text}`)
      return { textDocument: { uri: uri(file) }, position: open.get(file).positionAt(offset + shift) }
    },
    /** An open file's text with `edits` applied. */
    edited: (file: string, edits) => TextDocument.applyEdits(open.get(file), edits),
    job: (name: string, params) => connection.sendRequest('skillwright/job', { id: 1, name, params }),
    until: (assertion) => vi.waitFor(assertion, { timeout: 20_000 }),
  }
  return editor
}
