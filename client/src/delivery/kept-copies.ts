import * as vscode from 'vscode'
import type { Server } from '../server'
import { Refusal, answerTo, messageOf, plainText } from '../shared/commands'
import { debounced } from '../shared/debounce'
import { enginePathOf, isWithin } from '../shared/files'
import { counted } from '../shared/wording'
import { type Place, placeName } from './places'

/** An installed copy of a Skill, which is updated whenever a file of its source is saved. */
export interface KeptCopy extends Pick<Place, 'host' | 'project' | 'label'> {
  source: string
  /** Where the source lay before it was moved. The copy may be recorded as coming from one of these. */
  formerSources?: string[]
  name: string
}

type CopyId = Pick<KeptCopy, 'host' | 'project' | 'name'>

const STATE_KEY = 'keptCopies'
/** Save All saves one file after another. */
const SETTLE_MILLISECONDS = 300

const keyOf = ({ host, project, name }: CopyId): string => JSON.stringify([host, project, name])

/** The copies that are kept current, across restarts of this workspace, and their item in the status bar. */
export class KeptCopies implements vscode.Disposable {
  readonly #copies: Map<string, KeptCopy>
  /** Why a copy is behind its source. */
  readonly #faults = new Map<string, string>()
  readonly #due = new Set<string>()
  readonly #item = vscode.window.createStatusBarItem('keptCopies', vscode.StatusBarAlignment.Left, 0)
  readonly #subscriptions: vscode.Disposable
  #updates = Promise.resolve()

  constructor(
    private readonly server: Server,
    private readonly state: vscode.Memento,
  ) {
    this.#copies = new Map(state.get<KeptCopy[]>(STATE_KEY, []).map((copy) => [keyOf(copy), copy]))
    // One at a time, as a host's folder takes one writer.
    const update = debounced(() => (this.#updates = this.#updates.then(() => this.#updateDue())), SETTLE_MILLISECONDS)
    const changed = (files: readonly vscode.Uri[]): void => {
      const paths = files.filter(({ scheme }) => scheme === 'file').map(enginePathOf)
      for (const [key, { source }] of this.#copies) if (paths.some((path) => isWithin(source, path))) this.#due.add(key)
      if (this.#due.size > 0 && vscode.workspace.isTrusted) update.trigger()
    }
    this.#subscriptions = vscode.Disposable.from(
      this.#item,
      update,
      vscode.workspace.onDidSaveTextDocument(({ uri }) => changed([uri])),
      vscode.workspace.onDidCreateFiles(({ files }) => changed(files)),
      vscode.workspace.onDidDeleteFiles(({ files }) => changed(files)),
      vscode.workspace.onDidRenameFiles(({ files }) => {
        for (const { oldUri, newUri } of files) this.#followMove(enginePathOf(oldUri), enginePathOf(newUri))
        changed(files.flatMap(({ oldUri, newUri }) => [oldUri, newUri]))
      }),
    )
    this.#item.name = 'Skillwright Installed Copies'
    this.#item.command = 'skillwright.stopKeepingCurrent'
    this.#show()
  }

  dispose(): void {
    this.#subscriptions.dispose()
  }

  has(copy: KeptCopy): boolean {
    return this.#copies.get(keyOf(copy))?.source === copy.source
  }

  add(copy: KeptCopy): void {
    this.#copies.set(keyOf(copy), copy)
    this.#store()
  }

  remove(copy: CopyId): void {
    this.#copies.delete(keyOf(copy))
    this.#faults.delete(keyOf(copy))
    this.#store()
  }

  clearFault(copy: CopyId): void {
    this.#faults.delete(keyOf(copy))
    this.#show()
  }

  async offerToStop(): Promise<void> {
    if (this.#copies.size === 0) throw new Refusal('No installed copy is being kept current.')
    const items = [...this.#copies].map(([key, copy]) => ({
      label: copy.name,
      description: placeName(copy),
      detail: this.#faults.get(key),
      copy,
    }))
    const options = { title: 'Stop updating a copy on each save', placeHolder: 'The copy stays installed' }
    this.remove((await answerTo(vscode.window.showQuickPick(items, options))).copy)
  }

  #followMove(from: string, to: string): void {
    for (const copy of this.#copies.values()) {
      const { source, formerSources = [] } = copy
      if (!isWithin(from, source)) continue
      this.add({
        ...copy,
        source: to + source.slice(from.length),
        formerSources: [...new Set([...formerSources, source])],
      })
    }
  }

  async #updateDue(): Promise<void> {
    for (const key of this.#due) {
      this.#due.delete(key)
      const copy = this.#copies.get(key)
      if (!copy) continue
      try {
        await this.#update(copy)
        this.#faults.delete(key)
      } catch (error) {
        // An author saves unfinished work again and again, so only the first failure interrupts.
        const message = `${copy.name} was not updated in ${placeName(copy)}. ${messageOf(error)}`
        if (!this.#faults.has(key)) {
          // With a button, VS Code shows the whole message and not only its first line.
          void vscode.window
            .showWarningMessage(plainText(message), 'Stop Updating')
            .then((pressed) => pressed && this.remove(copy))
        }
        this.#faults.set(key, messageOf(error))
      }
      this.#show()
    }
  }

  /** It never replaces an edited copy, or one from another source. */
  async #update(copy: KeptCopy): Promise<void> {
    const { host, project, name, source, formerSources } = copy
    const request = { paths: [source], formerSources, host, project }
    const { skills, revision } = await this.server.runJob('planInstall', request)
    const [row] = skills
    if (!row || !['copy', 'update', 'unchanged'].includes(row.action)) throw new Refusal(row?.reason)
    // The copy has been uninstalled by other means, and a save must not bring it back.
    if (row.action === 'copy' && row.name === name) return this.remove(copy)
    const { refused } = await this.server.runJob('install', { ...request, expect: revision })
    // A later save has made the plan stale, and brings its own update.
    if (refused?.cause === 'stale' && this.#due.has(keyOf(copy))) return
    if (refused) throw new Refusal(refused.message)
    if (row.name === name) return
    this.remove(copy)
    this.add({ ...copy, name: row.name })
    await this.server.runJob('uninstall', { names: [name], host, project })
  }

  #store(): void {
    void this.state.update(STATE_KEY, [...this.#copies.values()])
    this.#show()
  }

  #show(): void {
    const [first, second] = this.#copies.values()
    if (!first) return this.#item.hide()
    const isBehind = this.#faults.size > 0
    const subject = second ? counted(this.#copies.size, 'installed Skill') : `${first.name} in ${first.label}`
    this.#item.text = isBehind ? `$(warning) Out of date: ${subject}` : `$(sync) ${subject}`
    this.#item.backgroundColor = isBehind ? new vscode.ThemeColor('statusBarItem.warningBackground') : undefined
    const lines = [...this.#copies].map(
      ([key, copy]) => `${copy.name} in ${placeName(copy)}: ${this.#faults.get(key) ?? 'updated on each save'}`,
    )
    this.#item.tooltip = [...lines, 'Click to stop updating'].join('\n')
    this.#item.show()
  }
}
