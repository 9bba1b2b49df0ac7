import type * as lsp from 'vscode-languageserver/node'
import type { Diagnostic, Severity } from '../core/diagnostic'
import { statOrNothing } from '../files/disk-file'
import { joinPath, parentOf, toEnginePath } from '../files/paths'
import { toRange, uriOfPath } from './convert'
import type { Session } from './session'

export const SOURCE = 'Skillwright'

const SEVERITIES: Record<Severity, lsp.DiagnosticSeverity> = { error: 1, warning: 2, info: 3 }

/** The build writes a page for each rule beside the program, so that the link works with no network. */
const RULE_PAGES = joinPath(parentOf(toEnginePath(__filename)), 'rules')

export const rulePageFile = (code: string): string => joinPath(RULE_PAGES, `${code}.md`)

export function toLspDiagnostic({ range, severity, code, message, related }: Diagnostic): lsp.Diagnostic {
  const href = uriOfPath(rulePageFile(code))
  return {
    range: toRange(range),
    severity: SEVERITIES[severity],
    code,
    codeDescription: { href },
    source: SOURCE,
    message,
    relatedInformation: related?.map((place) => ({
      location: { uri: uriOfPath(place.file), range: toRange(place.range) },
      message: place.message,
    })),
  }
}

/** An editor cannot open a folder or a broken link, so such a fault shows on the package's main file. */
export function shownOn({ file, range }: Diagnostic, mainFile: string | undefined): string {
  return range !== null || mainFile === undefined || statOrNothing(file)?.isFile() ? file : mainFile
}

/** Publishes by file what the workspace reports by package, and clears what is no longer reported. */
export class DiagnosticPublisher {
  /** By file, then by the package that reports on it. */
  readonly #byFile = new Map<string, Map<string, lsp.Diagnostic[]>>()
  readonly #filesOf = new Map<string, string[]>()
  /** By package. */
  readonly #hiddenHints = new Map<string, number>()
  #showsAllHints = false

  constructor(private readonly session: Session) {}

  hiddenHints(): number {
    return [...this.#hiddenHints.values()].reduce((sum, count) => sum + count, 0)
  }

  showAllHints(shows: boolean): void {
    if (shows === this.#showsAllHints) return
    this.#showsAllHints = shows
    for (const { path } of this.session.workspace.locations()) this.publishPackage(path)
    this.publishGeneral()
  }

  publishPackage(path: string): void {
    const result = this.session.workspace.lastResult(path)
    const open = this.session.documents.paths().filter((file) => this.session.workspace.packageAt(file)?.path === path)
    this.#publish(path, result?.diagnostics ?? [], result?.packages[0]?.file, open)
  }

  publishGeneral(): void {
    this.#publish('', this.session.workspace.generalDiagnostics(), undefined, [])
  }

  /** An `open` file always gets an answer, even an empty one, so that a client can tell that its edit was seen. */
  #publish(owner: string, diagnostics: Diagnostic[], mainFile: string | undefined, open: string[]): void {
    const grouped = new Map<string, lsp.Diagnostic[]>()
    let hidden = 0
    for (const diagnostic of diagnostics) {
      const file = shownOn(diagnostic, mainFile)
      // Advice on files that nobody is looking at would bury the faults.
      if (diagnostic.severity === 'info' && !this.#showsAllHints && !this.session.documents.at(file)) hidden++
      else grouped.set(file, [...(grouped.get(file) ?? []), toLspDiagnostic(diagnostic)])
    }
    this.#hiddenHints.set(owner, hidden)
    for (const file of new Set([...(this.#filesOf.get(owner) ?? []), ...grouped.keys(), ...open])) {
      const byOwner = this.#byFile.get(file) ?? new Map<string, lsp.Diagnostic[]>()
      const [before, now] = [byOwner.get(owner), grouped.get(file)]
      if (now) this.#byFile.set(file, byOwner.set(owner, now))
      else if (byOwner.delete(owner) && byOwner.size === 0) this.#byFile.delete(file)
      if (!open.includes(file) && JSON.stringify(before) === JSON.stringify(now)) continue
      void this.session.connection.sendDiagnostics({
        uri: this.session.uriOf(file),
        version: this.session.documents.at(file)?.version,
        diagnostics: [...byOwner.values()].flat(),
      })
    }
    if (grouped.size > 0) this.#filesOf.set(owner, [...grouped.keys()])
    else this.#filesOf.delete(owner)
  }
}
