import { type Connection, TextDocuments } from 'vscode-languageserver/node'
import { TextDocument } from 'vscode-languageserver-textdocument'
import { URI } from 'vscode-uri'
import { readProfile } from '../authoring/profile'
import { setPrompt } from '../authoring/prompt'
import { Refusal } from '../core/errors'
import { applyEdits } from '../core/source-text'
import { DiskFile } from '../files/disk-file'
import { parentOf, toEnginePath } from '../files/paths'
import type { LiveWorkspace } from '../workspace/live-workspace'
import { pathOfUri } from './convert'
import type { PromptScheme } from './protocol'

const PROMPT_SCHEME: PromptScheme = 'skillwright-prompt'

/** The folder of the Specialist whose prompt a document is. */
function specialistOf(uri: string): string | undefined {
  const parsed = URI.parse(uri)
  return parsed.scheme === PROMPT_SCHEME ? parentOf(toEnginePath(parsed.fsPath)) : undefined
}

/**
 * The editor's documents, and which of them have unsaved edits. Only unsaved text stands in for a file, because a
 * document with no edits can lag behind the disk.
 */
export class OpenDocuments {
  readonly #documents = new TextDocuments(TextDocument)
  readonly #uris = new Map<string, string>()
  /** Undefined for an editor that does not say. Each of its open documents counts as unsaved. */
  #unsaved: Set<string> | undefined

  readonly onDidSave = this.#documents.onDidSave
  /** Called with the folder of a Specialist whose prompt tab changed. */
  onPromptChanged: (specialist: string) => void = () => undefined

  constructor(private readonly live: LiveWorkspace) {
    this.#documents.onDidChangeContent(({ document }) => this.#update(document))
    this.#documents.onDidClose(({ document: { uri } }) => {
      const path = pathOfUri(uri)
      if (path !== undefined && this.#uris.delete(path)) live.close(path)
    })
  }

  listen(connection: Connection): void {
    this.#documents.listen(connection)
  }

  get(uri: string): TextDocument | undefined {
    return this.#documents.get(uri)
  }

  at(path: string): TextDocument | undefined {
    const uri = this.#uris.get(path)
    return uri === undefined ? undefined : this.get(uri)
  }

  paths(): string[] {
    return [...this.#uris.keys()]
  }

  isUnsaved({ uri }: TextDocument): boolean {
    return this.#unsaved?.has(uri) ?? true
  }

  setUnsaved(uris: string[]): void {
    const changed = this.#documents.all().filter((document) => this.isUnsaved(document) !== uris.includes(document.uri))
    this.#unsaved = new Set(uris)
    for (const document of changed) this.#update(document)
  }

  /** What each file with unsaved edits would hold once everything is saved, prompt tabs included. */
  unsavedTexts(): [string, string][] {
    const unsaved = this.#documents.all().filter((document) => this.isUnsaved(document))
    const ofFiles = unsaved.flatMap((document): [string, string][] => {
      const path = pathOfUri(document.uri)
      return path === undefined ? [] : [[path, document.getText()]]
    })
    return [...new Map([...ofFiles, ...unsaved.flatMap((document) => this.#profileWithPrompt(document))])]
  }

  /** The URIs of the documents that have no edits, and yet differ from their files. */
  outdatedAmong(isConcerned: (path: string) => boolean): string[] {
    return [...this.#uris].flatMap(([file, uri]) => {
      const document = isConcerned(file) ? this.get(uri) : undefined
      return document && !this.isUnsaved(document) && differsFromDisk(file, document) ? uri : []
    })
  }

  /** False where the file is open with another text, so that edits made for this one would land in the wrong place. */
  agreesWith(path: string, text: string): boolean {
    const shown = this.at(path)?.getText() ?? text
    return shown.replace(/^\uFEFF|\r/g, '') === text.replace(/^\uFEFF|\r/g, '')
  }

  #profileWithPrompt(document: TextDocument): [string, string][] {
    const specialist = specialistOf(document.uri)
    if (specialist === undefined) return []
    try {
      const profile = readProfile(this.live.workspace, specialist)
      return [[profile.source.file, applyEdits(profile.source.text, setPrompt(profile, document.getText()))]]
    } catch (error) {
      // Broken JSON has no place for the prompt, and is reported as it is.
      if (error instanceof Refusal) return []
      throw error
    }
  }

  #update(document: TextDocument): void {
    const [path, specialist] = [pathOfUri(document.uri), specialistOf(document.uri)]
    if (specialist !== undefined) this.onPromptChanged(specialist)
    if (path === undefined) return
    this.#uris.set(path, document.uri)
    this.live.edit(path, this.isUnsaved(document) ? document.getText() : undefined)
  }
}

function differsFromDisk(file: string, document: TextDocument): boolean {
  try {
    return !new DiskFile(file).read().equals(Buffer.from(document.getText()))
  } catch {
    // A file that is gone has no newer text to show.
    return false
  }
}
