import { causeOf } from '../core/errors'
import { groupBy } from '../core/group-by'
import { formatSize, quotePath, quotePaths } from '../core/phrases'
import { SecretTraces } from '../core/secret-traces'
import { maskSecrets } from '../core/secrets'
import { SourceText } from '../core/source-text'
import type { FileTree } from '../files/file-tree'
import { baseName, joinPath } from '../files/paths'
import { namedSecretsIn } from '../files/secret-files'
import { MAX_PACKAGE_TEXT } from '../files/scripts'
import { MAX_TEXT_BYTES, type TreeFile, decodeText, toPlainUtf8 } from '../files/tree-file'
import { entryFor, flatten } from '../open-science/skill-document'
import { documentOf } from '../open-science/skill-verdict'
import { textOf } from '../open-science/specialist-files'
import { normalizeDistribution, otherProvidersOf } from '../script/python-packages'
import { readSpecialist } from '../specialist/specialist'
import { asListed, declaredIn, plainBuildOf, requiredIn } from './declared'
import { kindOf } from './file-kind'
import type { Found } from './findings'
import type { Need, Signal, SignalKind } from './inspection-types'
import { needKey, sumOfNeeds } from './needs'
import { type Language, type OwnCode, readText } from './read-text'
import { namesMadeBy } from './shell-code'
import { compiledSignal, signalAt } from './signal'

const MAX_SIGNALS_OF_A_KIND = 100

const PROSE_FILE = /^references\/.*\.txt$|(?:^|\/)(?:README|INSTALL)(?:\.txt|\.rst)?$/i
const isText = (file: TreeFile): boolean => !toPlainUtf8(file.read(1024)).includes(0)

const SHELL_TOOL = '(?:Bash|PowerShell|shell|run_shell_command)'
/** A shell tool with a pattern that any command fits, or as the only tool. */
const ANY_COMMAND = new RegExp(
  String.raw`^\s*${SHELL_TOOL}\s*$|(?:^|[\s,])(?:\*|${SHELL_TOOL}\( ?(?:\*\*?|(?:(?:/usr)?/bin/)?(?:(?:ba|z)?sh|sudo|eval|env)?(?: -c)?)(?:[: ]\*)? ?\))(?=$|[\s,])`,
  'i',
)
/** This approves any command too, but one honest Skill in five lists its tools so. */
const SHELL_AMONG_TOOLS = new RegExp(String.raw`(?:^|[\s,])${SHELL_TOOL}(?=$|[\s,])`, 'i')

/** Gathers the needs and signals of one package, file by file. */
export class PackageReader {
  readonly signals: Signal[] = []
  readonly remarks: Signal[] = []
  readonly gaps: string[] = []
  readonly executables: string[] = []
  readonly #needs = new Map<string, Need>()
  /** What its install commands name, with the versions that they ask for. */
  readonly #installed = new Map<string, string | undefined>()
  /** The needs that its code uses, and not only installs. */
  readonly #used = new Set<string>()
  readonly #counts = new Map<SignalKind, number>()
  readonly #tooLong: string[] = []
  /** Every folder's and file's name, without `.py`. A script may add any folder to Python's path. */
  readonly #ownNames = new Set(['scripts', 'skills'])
  /** The words of its `SKILL.md`. A file that is named there is read as text, whatever its ending. */
  readonly #named: ReadonlySet<string>
  readonly #own: OwnCode = {
    isModule: (name) => this.#ownNames.has(name),
    shellNamesIn: (fileName) => namesMadeBy(this.tree, fileName),
  }
  #hasPython = false
  #room = MAX_PACKAGE_TEXT

  constructor(private readonly tree: FileTree) {
    for (const path of tree.files.keys()) {
      if (!path.endsWith('.py')) continue
      this.#hasPython = true
      for (const part of path.split('/')) this.#ownNames.add(part.replace(/\.py$/, ''))
    }
    this.#named = new Set(documentOf(tree)?.source.text.match(/[\w-]+(?:\.\w+)*/g))
  }

  readFile(path: string, file: TreeFile, isImported: boolean): void {
    try {
      const isProse = PROSE_FILE.test(path) || this.#named.has(baseName(path))
      const kind = kindOf(path, file) ?? (isProse && isText(file) ? 'other' : undefined)
      if (kind && kind !== 'markdown' && file.executable && isImported) this.executables.push(maskSecrets(path))
      if (kind === 'compiled')
        this.#addSignal('executable-binary', () => compiledSignal(joinPath(this.tree.root, path), file))
      else if (kind) this.#readText(path, file, kind, isImported)
    } catch (error) {
      this.gaps.push(`${quotePath(path)} could not be read: ${causeOf(error)}.`)
    }
  }

  #readText(path: string, file: TreeFile, language: Language, isImported: boolean): void {
    if (file.size > MAX_TEXT_BYTES || this.#room <= 0) this.#tooLong.push(path)
    if (this.#room <= 0) return
    // Windows PowerShell saves its scripts as UTF-16, and runs them so.
    const decoded =
      file.decode().encoding === 'utf-16' ? decodeText(toPlainUtf8(file.read(MAX_TEXT_BYTES))) : file.decode()
    const source = new SourceText(joinPath(this.tree.root, path), decoded, (text) => namedSecretsIn(path, text))
    if (source.encoding === 'utf-16')
      return void this.gaps.push(`${quotePath(path)} is not saved as UTF-8, and was not read.`)
    this.#room -= source.text.length
    const found = readText(source.text, language, this.#own)
    this.#add(source, isImported ? found : { ...found, needs: [] })
  }

  /** The prompt is one JSON string, so all that is found in it lies on one line of its file. */
  readPrompt(): void {
    const { profile } = readSpecialist(this.tree)
    const prompt = textOf(profile, 'system_prompt')
    if (profile && profile.value === undefined)
      this.gaps.push('specialist.json is not valid JSON, so its system prompt was not read.')
    if (!profile || prompt === null) return
    const { source } = profile.document
    const { line } = source.position(profile.document.valueSpan(['system_prompt']).start)
    this.#add(SourceText.of(source.file, prompt), readText(prompt, 'markdown', this.#own), line)
  }

  /** Call it last: beside any other signal, a shell among the tools is one too. */
  readAllowedTools(): void {
    const document = documentOf(this.tree)
    const entry = document && entryFor(document, 'allowed-tools')
    const tools = flatten(entry?.value) ?? ''
    if (!entry || !(ANY_COMMAND.test(tools) || SHELL_AMONG_TOOLS.test(tools))) return
    const signal = signalAt(document.source, 'broad-tools', { start: entry.keySpan.start, end: entry.valueSpan.end })
    if (ANY_COMMAND.test(tools) || this.signals.length > 0) this.signals.push(signal)
    else this.remarks.push(signal)
  }

  #add(source: SourceText, { needs, signals }: Found, line?: number): void {
    const secrets = needs.length > 0 && source.masked !== source.text ? SecretTraces.of(source.text) : undefined
    for (const { kind, name, at, isInstalled, isBioconductor, versions } of needs) {
      // A token that is part of an address or a command must not come out as a name.
      if (source.masked !== source.text && (secrets?.mask(name) ?? maskSecrets(name)) !== name) continue
      const key = needKey(kind, name)
      if (isInstalled) this.#installed.set(key.toLowerCase(), this.#installed.get(key.toLowerCase()) ?? versions)
      if (isInstalled === 'maybe') continue
      if (!isInstalled) this.#used.add(key)
      const need = this.#needs.get(key) ?? { kind, name, file: source.file, line: line ?? source.position(at).line }
      this.#needs.set(key, { ...need, ...(isBioconductor && { isBioconductor }) })
    }
    const seen = new Set<string>()
    for (const { kind, ...span } of signals) {
      const place = `${kind} ${source.position(span.start).line}`
      if (!seen.has(place)) this.#addSignal(kind, () => ({ ...signalAt(source, kind, span), ...(line && { line }) }))
      seen.add(place)
    }
  }

  #addSignal(kind: SignalKind, make: () => Signal): void {
    const count = (this.#counts.get(kind) ?? 0) + 1
    this.#counts.set(kind, count)
    if (count <= MAX_SIGNALS_OF_A_KIND) this.signals.push(make())
  }

  needs(): Need[] {
    const found = [...this.#needs.entries()].filter(([, need]) => !this.#isOwn(need))
    const isPackage = ({ kind }: Need): boolean => kind === 'python' || kind === 'r' || kind === 'node'
    const declared = found.some(([, need]) => isPackage(need)) ? declaredIn(this.tree) : new Map<string, undefined>()
    for (const [key, versions] of this.#installed) declared.set(key, declared.get(key) ?? versions)
    const listed = groupBy(requiredIn(this.tree), ({ key }) => key)
    const builds = new Map([...declared.keys()].map((key) => [plainBuildOf(key), key]))
    // A package that is installed and never imported may be the one that gives a module of a like name.
    const unused = new Set([...this.#needs.keys(), ...listed.keys()].filter((key) => !this.#used.has(key)))
    const providerOf = ({ kind, name }: Need): string | undefined =>
      (kind === 'python' ? otherProvidersOf(normalizeDistribution(name)) : [])
        .map((other) => needKey(kind, other))
        .find((key) => unused.has(key))
    return sumOfNeeds(
      found.map(([exact, need]) => {
        if (!isPackage(need)) return need
        const key = exact.toLowerCase()
        // Two builds of one package overwrite each other, so the declared one is the one to install.
        const build = declared.has(key) ? undefined : (builds.get(plainBuildOf(key)) ?? providerOf(need))
        const name = build?.slice(build.indexOf(' ') + 1) ?? need.name
        const own = build ?? key
        return {
          ...need,
          name,
          declared: declared.has(own),
          versions: declared.get(own),
          asListed: asListed(listed.get(own)),
        }
      }),
    )
  }

  /** A library may load one of these itself, as pandas loads openpyxl. */
  alsoListed(needs: readonly Need[]): string[] {
    const known = new Set(needs.map(({ kind, name }) => needKey(kind, name)))
    return requiredIn(this.tree).flatMap(({ key, name, rest }) => (known.has(key) ? [] : maskSecrets(name) + rest))
  }

  /** An example may import the Skill by its name. A Skill about a library has no script of its own, or imports it there. */
  #isOwn({ kind, name, file }: Need): boolean {
    if (kind === 'program') return this.#ownNames.has(name)
    const isInExample =
      kind === 'python' && !this.#installed.has(needKey(kind, name)) && file.endsWith('.md') && this.#hasPython
    return isInExample && needKey(kind, name) === needKey(kind, baseName(this.tree.root))
  }

  allGaps(): string[] {
    const limits = `${formatSize(MAX_TEXT_BYTES)} of a text and ${formatSize(MAX_PACKAGE_TEXT)} of a package`
    return [
      ...this.gaps,
      ...(this.#tooLong.length > 0
        ? [`${quotePaths(this.#tooLong)} could not be read to the end. Skillwright reads ${limits}.`]
        : []),
      ...[...this.#counts].flatMap(([kind, count]) =>
        count > MAX_SIGNALS_OF_A_KIND
          ? `Only the first ${MAX_SIGNALS_OF_A_KIND} of ${count} ${kind} signals are listed.`
          : [],
      ),
    ]
  }
}
