import * as vscode from 'vscode'
import type { JobParams } from '../../../server/src/lsp/protocol'
import type { Server } from '../server'
import { Refusal, answerTo, messageOf, plainText } from '../shared/commands'
import { debounced } from '../shared/debounce'
import { enginePathOf, isWithin } from '../shared/files'
import { type Relocate, onDidMove } from '../shared/moves'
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

const requestFor = ({ source, formerSources, host, project }: KeptCopy): JobParams<'planInstall'> => ({
  paths: [source],
  formerSources,
  host,
  project,
})

/** The copies that are kept current, across restarts of this workspace, and their item in the status bar. */
export class KeptCopies implements vscode.Disposable {
  /** Each is changed in place, so that a save or a move during its update still finds it under its new name. */
  readonly #copies: Set<KeptCopy>
  /** Why a copy is behind its source. */
  readonly #faults = new Map<KeptCopy, string>()
  readonly #due = new Set<KeptCopy>()
  readonly #item = vscode.window.createStatusBarItem('keptCopies', vscode.StatusBarAlignment.Left, 0)
  readonly #subscriptions: vscode.Disposable
  #updates = Promise.resolve()

  constructor(
    private readonly server: Server,
    private readonly state: vscode.Memento,
  ) {
    this.#copies = new Set(state.get<KeptCopy[]>(STATE_KEY, []))
    // One at a time, as a host's folder takes one writer.
    const update = debounced(() => (this.#updates = this.#updates.then(() => this.#updateDue())), SETTLE_MILLISECONDS)
    const changed = (files: readonly vscode.Uri[]): void => {
      const paths = files.filter(({ scheme }) => scheme === 'file').map(enginePathOf)
      for (const copy of this.#copies) if (paths.some((path) => isWithin(copy.source, path))) this.#due.add(copy)
      if (this.#due.size > 0 && vscode.workspace.isTrusted) update.trigger()
    }
    this.#subscriptions = vscode.Disposable.from(
      this.#item,
      update,
      vscode.workspace.onDidSaveTextDocument(({ uri }) => changed([uri])),
      vscode.workspace.onDidCreateFiles(({ files }) => changed(files)),
      vscode.workspace.onDidDeleteFiles(({ files }) => changed(files)),
      onDidMove((relocate) => this.#followMove(relocate)),
      vscode.workspace.onDidRenameFiles(({ files }) =>
        changed(files.flatMap(({ oldUri, newUri }) => [oldUri, newUri])),
      ),
    )
    this.#item.name = 'Skillwright Installed Copies'
    this.#item.command = 'skillwright.stopKeepingCurrent'
    this.#show()
    if (vscode.workspace.isTrusted) void this.#findBehind().then(update.trigger)
  }

  dispose(): void {
    this.#subscriptions.dispose()
  }

  has(copy: KeptCopy): boolean {
    return this.#find(copy)?.source === copy.source
  }

  add(copy: KeptCopy): void {
    this.remove(copy)
    this.#copies.add(copy)
    this.#store()
  }

  remove(id: CopyId): void {
    const copy = this.#find(id)
    if (!copy) return
    for (const collection of [this.#copies, this.#faults, this.#due]) collection.delete(copy)
    this.#store()
  }

  clearFault(id: CopyId): void {
    const copy = this.#find(id)
    if (copy) this.#faults.delete(copy)
    this.#show()
  }

  async offerToStop(): Promise<void> {
    if (this.#copies.size === 0) throw new Refusal('No installed copy is being kept current.')
    const items = [...this.#copies].map((copy) => ({
      label: copy.name,
      description: placeName(copy),
      detail: this.#faults.get(copy),
      copy,
    }))
    const options = { title: 'Stop updating a copy on each save', placeHolder: 'The copy stays installed' }
    this.remove((await answerTo(vscode.window.showQuickPick(items, options))).copy)
  }

  #find(id: CopyId): KeptCopy | undefined {
    return [...this.#copies].find((copy) => keyOf(copy) === keyOf(id))
  }

  #followMove(relocate: Relocate): void {
    for (const copy of [...this.#copies].filter(({ source }) => relocate(source) !== source)) {
      copy.formerSources = [...new Set([...(copy.formerSources ?? []), copy.source])]
      copy.source = relocate(copy.source)
      this.#store()
    }
  }

  /** The window may have closed before an update. Looking takes no lock, so windows that start together do not clash. */
  async #findBehind(): Promise<void> {
    for (const copy of [...this.#copies]) {
      const plan = await this.server.runJob('planInstall', requestFor(copy)).catch(() => undefined)
      if (plan?.skills[0]?.action !== 'unchanged' && this.#copies.has(copy)) this.#due.add(copy)
    }
  }

  async #updateDue(): Promise<void> {
    for (const copy of this.#due) {
      this.#due.delete(copy)
      try {
        await this.#update(copy)
        this.#faults.delete(copy)
      } catch (error) {
        // A later save or move brings its own update, and a copy that was stopped needs none.
        if (this.#due.has(copy) || !this.#copies.has(copy)) continue
        // An author saves unfinished work again and again, so only the first failure interrupts.
        const message = `${copy.name} was not updated in ${placeName(copy)}. ${messageOf(error)}`
        if (!this.#faults.has(copy)) {
          // With a button, VS Code shows the whole message and not only its first line.
          void vscode.window
            .showWarningMessage(plainText(message), 'Stop Updating')
            .then((pressed) => pressed && this.remove(copy))
        }
        this.#faults.set(copy, messageOf(error))
      }
      this.#show()
    }
  }

  /** It never replaces an edited copy, or one from another source. */
  async #update(copy: KeptCopy): Promise<void> {
    const { host, project, name } = copy
    const request = requestFor(copy)
    const { skills, revision } = await this.server.runJob('planInstall', request)
    const [row] = skills
    if (!row || !['copy', 'update', 'unchanged'].includes(row.action)) throw new Refusal(row?.reason)
    // The copy has been uninstalled by other means, and a save must not bring it back.
    if (row.action === 'copy' && row.name === name) return this.remove(copy)
    const { refused } = await this.server.runJob('install', { ...request, expect: revision })
    if (refused) throw new Refusal(refused.message)
    if (row.name === name) return
    this.remove({ host, project, name: row.name })
    copy.name = row.name
    this.#store()
    await this.server.runJob('uninstall', { names: [name], host, project })
  }

  #store(): void {
    void this.state.update(STATE_KEY, [...this.#copies])
    this.#show()
  }

  #show(): void {
    const [first, second] = this.#copies
    if (!first) return this.#item.hide()
    const isBehind = this.#faults.size > 0
    const subject = second ? counted(this.#copies.size, 'installed Skill') : `${first.name} in ${first.label}`
    this.#item.text = isBehind ? `$(warning) Out of date: ${subject}` : `$(sync) ${subject}`
    this.#item.backgroundColor = isBehind ? new vscode.ThemeColor('statusBarItem.warningBackground') : undefined
    const lines = [...this.#copies].map(
      (copy) => `${copy.name} in ${placeName(copy)}: ${this.#faults.get(copy) ?? 'updated on each save'}`,
    )
    this.#item.tooltip = [...lines, 'Click to stop updating'].join('\n')
    this.#item.show()
  }
}
