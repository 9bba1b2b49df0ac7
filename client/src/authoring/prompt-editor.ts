import * as vscode from 'vscode'
import { type Server, resultOf } from '../server'
import { reportingFailure } from '../shared/commands'
import { PROMPT_SCHEME, enginePathOf } from '../shared/files'
import { type Relocate, onDidMove } from '../shared/moves'
import { type Subject, resolvePackage } from '../shared/subjects'
import { showText } from '../shared/tabs'
import { applyAndSave } from './edits'

const specialistOf = (prompt: vscode.Uri): vscode.Uri => vscode.Uri.joinPath(prompt.with({ scheme: 'file' }), '..')

const promptOf = (specialist: string): vscode.Uri =>
  vscode.Uri.joinPath(vscode.Uri.file(specialist), 'system_prompt.md').with({ scheme: PROMPT_SCHEME })

const tabsOf = (uri: vscode.Uri): vscode.Tab[] =>
  vscode.window.tabGroups.all
    .flatMap(({ tabs }) => tabs)
    .filter(({ input }) => input instanceof vscode.TabInputText && input.uri.toString() === uri.toString())

export async function editPrompt(server: Server, subject: Subject): Promise<void> {
  const { path } = await resolvePackage(server, subject, ['specialist'])
  // Asked first, so that broken JSON gives its own message and not the editor's for a file that will not open.
  resultOf(await server.request('skillwright/prompt', { specialist: path }))
  await showText(promptOf(path), { preview: false, viewColumn: vscode.ViewColumn.Beside })
}

function unsupported(): never {
  throw vscode.FileSystemError.NoPermissions('This prompt is stored in specialist.json, and is not a file of its own.')
}

/** Shows each `system_prompt` as a Markdown file that exists only in the editor. */
class PromptFiles implements vscode.FileSystemProvider {
  readonly #changed = new vscode.EventEmitter<vscode.FileChangeEvent[]>()
  /** A prompt's modification time changes only with its text, so other edits to the JSON cause no save conflict. */
  readonly #seen = new Map<string, { text: string; mtime: number }>()
  /** Prompts whose text has gone to a new tab. Saving one writes nothing, and lets its tab close with no question. */
  readonly #handedOver = new Set<string>()

  readonly onDidChangeFile = this.#changed.event
  readonly watch = (): vscode.Disposable => vscode.Disposable.from()
  readonly readDirectory = (): [] => []
  readonly createDirectory = unsupported
  readonly delete = unsupported
  readonly rename = unsupported

  constructor(private readonly server: Server) {}

  async stat(uri: vscode.Uri): Promise<vscode.FileStat> {
    const { text, mtime } = await this.#read(uri)
    return { type: vscode.FileType.File, ctime: 0, mtime, size: Buffer.byteLength(text) }
  }

  async readFile(uri: vscode.Uri): Promise<Uint8Array> {
    return Buffer.from((await this.#read(uri)).text)
  }

  async writeFile(uri: vscode.Uri, content: Uint8Array): Promise<void> {
    if (this.#handedOver.has(uri.path)) return
    const params = { specialist: specialistOf(uri).fsPath, text: new TextDecoder().decode(content) }
    await applyAndSave(this.server, resultOf(await this.server.request('skillwright/promptEdit', params)))
  }

  /** Makes the open prompts that have no unsaved text follow their JSON. */
  refresh(): void {
    const open = vscode.workspace.textDocuments.filter(({ uri, isDirty }) => uri.scheme === PROMPT_SCHEME && !isDirty)
    if (open.length > 0) this.#changed.fire(open.map(({ uri }) => ({ type: vscode.FileChangeType.Changed, uri })))
  }

  /** Gives the prompt of each moved Specialist a tab at its new place, with any unsaved text. */
  async follow(relocate: Relocate): Promise<void> {
    for (const document of vscode.workspace.textDocuments.filter(({ uri }) => uri.scheme === PROMPT_SCHEME)) {
      const folder = enginePathOf(specialistOf(document.uri))
      const [tab] = tabsOf(document.uri)
      if (!tab || relocate(folder) === folder) continue
      const moved = await vscode.workspace.openTextDocument(promptOf(relocate(folder)))
      await showText(moved.uri, { preview: false, viewColumn: tab.group.viewColumn, preserveFocus: true })
      if (document.isDirty) await this.#handOver(document, moved)
      await vscode.window.tabGroups.close(tabsOf(document.uri), true)
    }
  }

  async #handOver(from: vscode.TextDocument, to: vscode.TextDocument): Promise<void> {
    const edit = new vscode.WorkspaceEdit()
    edit.replace(to.uri, new vscode.Range(0, 0, to.lineCount, 0), from.getText())
    if (!(await vscode.workspace.applyEdit(edit))) return
    this.#handedOver.add(from.uri.path)
    await from.save()
    this.#handedOver.delete(from.uri.path)
  }

  async #read(uri: vscode.Uri): Promise<{ text: string; mtime: number }> {
    const last = this.#handedOver.has(uri.path) && this.#seen.get(uri.path)
    if (last) return last
    const text = resultOf(await this.server.request('skillwright/prompt', { specialist: specialistOf(uri).fsPath }))
    const seen = this.#seen.get(uri.path)
    const state = seen?.text === text ? seen : { text, mtime: Date.now() }
    this.#seen.set(uri.path, state)
    return state
  }
}

export function registerPromptFiles(server: Server): vscode.Disposable {
  const files = new PromptFiles(server)
  return vscode.Disposable.from(
    vscode.workspace.registerFileSystemProvider(PROMPT_SCHEME, files, { isCaseSensitive: true }),
    server.onDidChangePackages(() => files.refresh()),
    onDidMove((relocate) => reportingFailure(() => files.follow(relocate))),
  )
}
