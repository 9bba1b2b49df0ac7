import * as vscode from 'vscode'
import type { PackageKind, PackageSummary } from '../../../server/src/lsp/protocol'
import type { Server } from '../server'
import { reportingFailure } from '../shared/commands'
import { debounced } from '../shared/debounce'

const REFRESH_MILLISECONDS = 250

/** The workspace's packages as last reported, and the context keys by which menus and the view appear. */
export class PackageList implements vscode.Disposable {
  all: PackageSummary[] = []
  readonly #changed = new vscode.EventEmitter<void>()
  readonly onDidChange = this.#changed.event
  readonly #listeners: vscode.Disposable
  #layout = ''

  constructor(private readonly server: Server) {
    const refresh = debounced(() => reportingFailure(() => this.#refresh()), REFRESH_MILLISECONDS)
    this.#listeners = vscode.Disposable.from(refresh, server.onDidChangePackages(refresh.trigger))
  }

  dispose(): void {
    this.#listeners.dispose()
  }

  async #refresh(): Promise<void> {
    this.all = await this.server.request('skillwright/packages', null)
    const layout = this.all.map(({ kind, file }) => kind + file).join('\n')
    if (layout !== this.#layout) setContextKeys(this.all)
    this.#layout = layout
    this.#changed.fire()
  }
}

function setContextKeys(packages: PackageSummary[]): void {
  const set = (key: string, value: unknown): void =>
    void vscode.commands.executeCommand('setContext', `skillwright.${key}`, value)
  const lookUp = (paths: string[]): object =>
    Object.fromEntries(paths.map((path) => [vscode.Uri.file(path).fsPath, true]))
  set('hasPackages', packages.length > 0)
  for (const kind of ['skill', 'specialist', 'connector'] satisfies PackageKind[]) {
    set(`${kind}Paths`, lookUp(packages.flatMap((each) => (each.kind === kind ? [each.path, each.file] : []))))
  }
  set('bundlePaths', lookUp(foldersAbove(packages.filter(({ kind, owner }) => kind === 'skill' && !owner))))
}

function foldersAbove(packages: PackageSummary[]): string[] {
  const folders = new Set<string>()
  for (const { path } of packages) {
    for (let end = path.lastIndexOf('/'); end > 0; end = path.lastIndexOf('/', end - 1)) folders.add(path.slice(0, end))
  }
  return [...folders]
}
