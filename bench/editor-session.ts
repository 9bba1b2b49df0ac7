import { type ChildProcess, spawn } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import {
  type MessageConnection,
  StreamMessageReader,
  StreamMessageWriter,
  createMessageConnection,
} from 'vscode-languageserver/node'
import { URI } from 'vscode-uri'
import { PROGRAM } from './bench'
import { ENVIRONMENT } from './timing'

/**
 * Answers any message with the heap's size after full collections, which unlike the process's size shows a leak.
 * Buffers are freed only some time after the first.
 */
const HEAP_PROBE = `data:text/javascript,process.on('message', (message) => {
  if (message === 'heap') { gc(); setTimeout(() => { gc(); const { heapUsed, external } = process.memoryUsage(); process.send(heapUsed + external) }, 200) }
})`

const uriOf = (path: string): string => URI.file(path).toString()

/** The real server over a real connection, with one file open. */
export class EditorSession {
  readonly connection: MessageConnection
  readonly #server: ChildProcess
  readonly #text: string
  #version = 1
  #onDiagnostics = (): void => undefined

  constructor(
    private readonly root: string,
    private readonly file: string,
    { probesHeap = false } = {},
  ) {
    this.#text = readFileSync(file, 'utf8')
    const flags = probesHeap ? ['--expose-gc', '--import', HEAP_PROBE] : []
    const server = spawn(process.execPath, [...flags, PROGRAM, 'lsp', '--stdio'], {
      env: ENVIRONMENT,
      stdio: ['pipe', 'pipe', 'inherit', probesHeap ? 'ipc' : 'ignore'],
    })
    if (!server.stdout || !server.stdin) throw new Error('The server has no pipes.')
    this.#server = server
    this.connection = createMessageConnection(
      new StreamMessageReader(server.stdout),
      new StreamMessageWriter(server.stdin),
    )
    this.connection.onRequest(() => null)
    this.connection.onNotification('textDocument/publishDiagnostics', (params: { uri: string; version?: number }) => {
      if (params.uri === uriOf(file) && params.version === this.#version) this.#onDiagnostics()
    })
    this.connection.listen()
  }

  /** Resolves when the open file's diagnostics arrive. */
  async open(): Promise<void> {
    const capabilities = { workspace: { workspaceFolders: true, didChangeWatchedFiles: { dynamicRegistration: true } } }
    const workspaceFolders = [{ uri: uriOf(this.root), name: 'bench' }]
    await this.connection.sendRequest('initialize', { processId: null, rootUri: null, capabilities, workspaceFolders })
    await this.connection.sendNotification('initialized', {})
    const textDocument = { uri: uriOf(this.file), languageId: 'markdown', version: 1, text: this.#text }
    await this.#answerTo('textDocument/didOpen', { textDocument })
  }

  /** Resolves once the whole workspace is checked. */
  async settle(): Promise<void> {
    await this.connection.sendRequest('skillwright/packages', null)
  }

  /** Types in the description, every other time a fault. Gives the milliseconds until the diagnostics arrive. */
  async edit(): Promise<number> {
    const change = this.#nextChange()
    const start = performance.now()
    await this.#answerTo('textDocument/didChange', change)
    return performance.now() - start
  }

  /** Types without waiting for an answer. Resolves when the diagnostics of the last edit arrive. */
  async editQuickly(count: number): Promise<void> {
    for (let edit = 1; edit < count; edit++)
      await this.connection.sendNotification('textDocument/didChange', this.#nextChange())
    await this.edit()
  }

  tellOfChange(path: string, type: 1 | 2 | 3): Promise<void> {
    return this.connection.sendNotification('workspace/didChangeWatchedFiles', {
      changes: [{ uri: uriOf(path), type }],
    })
  }

  async heapMegabytes(): Promise<number> {
    this.#server.send('heap')
    const [bytes] = (await once(this.#server, 'message')) as [number]
    return bytes / 1e6
  }

  async close(): Promise<void> {
    this.connection.dispose()
    this.#server.kill()
    await once(this.#server, 'exit')
  }

  #nextChange(): object {
    const version = ++this.#version
    const text = this.#text.replace(
      /^description:.*/m,
      `description: Take ${version}${version % 2 ? ':' : ','} audit it.`,
    )
    return { textDocument: { uri: uriOf(this.file), version }, contentChanges: [{ text }] }
  }

  #answerTo(method: string, params: object): Promise<void> {
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => reject(new Error(`The server did not answer ${method}.`)), 60_000)
      this.#onDiagnostics = () => resolve(clearTimeout(timer))
      this.connection.sendNotification(method, params).catch(reject)
    })
  }
}
