import type { Span } from '../core/diagnostic'
import { type FileTree, foldersOf } from '../files/file-tree'
import { DOCUMENT_NAME } from '../open-science/skill-document'
import { lineAround } from './path-intent'

/** A path that leads somewhere only on its author's machine, or from the root of their repository. */
export interface AuthorPath {
  span: Span
  through: 'home' | 'drive' | 'skills-folder'
  /** What it stands for in the Skill, with `''` for the Skill's own folder. */
  packed?: string
}

/** The group is what stands before the slash. A search that starts from the slash is several times faster. */
const ANCHOR = /[/\\](?<=([/\\](?:Users|home)|(?<=\b[A-Z]:)|(?<=\b[a-z]:)(?=\\|\/users)|skills|~).)/g
const BREAK = String.raw`\s"'\x60()[\]|,;=*`
const HEAD = new RegExp(String.raw`[^${BREAK}]*$`)
const REST = new RegExp(String.raw`^[^${BREAK}#?]*`)
const WITH_SPACED_FOLDERS = /^[/\\]+(?:(?:[^\s/\\]+|\p{L}+(?: (?:- )?\p{L}+)+)[/\\]+)+[^\s/\\]*$/u
/** In `/Users/maria/bin/samtools view data/a.bam`, the space ends the path. */
const NEXT_ARGUMENT = / (?:skills|scripts|references|assets|data)[/\\]/
const REACH = 300
/** On macOS, Linux and Windows, and on Windows as WSL and Git Bash show it. */
const HOME = /^(?:file:\/\/\/?)?(?:[A-Za-z]:|\/mnt\/[a-z]|\/[a-z])?\/(?:Users|home|(?<=:\/)users)\/([^/]+)\//
/** The reader's own home folder, as each shell writes it. */
const OWN_HOME = /^(?:~|\$HOME|\$\{HOME\}|\$env:USERPROFILE|%USERPROFILE%)\//i
/** Stand-ins for the reader's name, and the accounts that systems and containers come with. */
const NOBODY_IN_PARTICULAR =
  /user|name|example|doe$|^your|^(?:you|me|john|jane|alice|bob|foo|x+|test|shared|public|default|admin|app|agent|claude|runner|ubuntu|jovyan|rstudio|node|vscode|linuxbrew|site)$|[^\p{L}\d._ -]|\.\.\./iu
const FOR_THE_READER_TO_FILL = /[<>{}%$…]|\.\.\.|path\/to|:\/\/|^[\w-]+\.[a-z]{2,}\//
/** As in `"$ROOT"/skills` and `$(pwd)/skills`, where the path starts from a place that is found when it runs. */
const AFTER_EXPANSION = /(?:\w\w|[})])["`]$|\)$/

/** `names` are those that the Skill's folder may have: its present one, and the one that it installs as. */
export function authorPathsIn(tree: FileTree, text: string, names: readonly string[]): AuthorPath[] {
  const paths: AuthorPath[] = []
  let end = 0
  for (const { index: slash, 1: anchor = '' } of text.matchAll(ANCHOR)) {
    const index = slash - anchor.length
    if (index < end) continue
    const span = pathAround(text, index)
    end = span.end
    const path = judge(tree, text, span, names)
    if (path) paths.push(path)
  }
  // A text that names the folders of several hosts tells the agent where to search, or the user where to install.
  const hostFolders = new Set(
    paths.flatMap(({ span }) => /\.\w+(?=[/\\]skills)/.exec(text.slice(span.start, span.end)) ?? []),
  )
  return hostFolders.size > 1 ? paths.filter(({ through }) => through !== 'skills-folder') : paths
}

function pathAround(text: string, index: number): Span {
  const before = text.slice(Math.max(index - REACH, 0), index)
  const after = text.slice(index, index + REACH)
  const start = index - (HEAD.exec(before.slice(before.lastIndexOf(' ') + 1))?.[0].length ?? 0)
  // Only in quotes can a path hold a space, as many a home folder on Windows does.
  const quote = text.charAt(start - 1)
  const quoted = /["'`]/.test(quote) ? after.split(quote, 1)[0] : undefined
  const isOnDesktop = before.endsWith(':') || /^[/\\]+Users/.test(after)
  const hasSpacedName =
    isOnDesktop && quoted?.includes(' ') === true && WITH_SPACED_FOLDERS.test(quoted) && !NEXT_ARGUMENT.test(quoted)
  const rest = hasSpacedName ? quoted : (REST.exec(after)?.[0] ?? '')
  return { start, end: index + rest.replace(/(?<=\w)[.:!\\]{1,3}$/, '').length }
}

function judge(tree: FileTree, text: string, span: Span, names: readonly string[]): AuthorPath | undefined {
  const path = text.slice(span.start, span.end).replace(/\\+/g, '/')
  const user = HOME.exec(path)?.[1]
  if (user === undefined && FOR_THE_READER_TO_FILL.test(path.replace(OWN_HOME, ''))) return undefined
  const { before } = lineAround(text, span)
  if (AFTER_EXPANSION.test(before)) return undefined
  const segments = path.replace(/\/$/, '').split('/')
  // `~/.cache/NAME` and `~/NAME` are where a Skill may keep its data, but a folder such as `~/Desktop` is the author's.
  const isAtHome = user !== undefined || /^~\/(?:Desktop|Documents|Downloads|Dropbox|OneDrive)\//.test(path)
  const through = isAtHome ? 'home' : /^[A-Za-z]:\//.test(path) ? 'drive' : 'skills-folder'
  const own = segments.findLastIndex(
    (segment, at) => names.includes(segment) && (through !== 'skills-folder' || segments[at - 1] === 'skills'),
  )
  const tail = own < 0 ? undefined : segments.slice(own + 1).join('/')
  // The folder itself and its SKILL.md are mostly named in steps for installing the Skill.
  const isEntered = tail === '' && /\bcd ["']?$/.test(before)
  const isPacked =
    tail !== undefined &&
    tail !== DOCUMENT_NAME &&
    (tree.files.has(tail) || (through !== 'drive' && foldersOf(tree).has(tail)))
  const packed = isEntered || isPacked ? tail : undefined
  if (user === undefined) return packed === undefined ? undefined : { span, through, packed }

  if (/[<>{}%$]/.test(user)) return undefined
  const found = packed ?? packedTail(tree, segments)
  // A service that the Skill is about may have a home folder of its own.
  const isPersonal = !NOBODY_IN_PARTICULAR.test(user) && !names.some((name) => name.includes(user))
  return found !== undefined || isPersonal ? { span, through, packed: found } : undefined
}

/** A bare name may agree by chance, so a tail needs its folder. */
function packedTail(tree: FileTree, segments: string[]): string | undefined {
  return segments
    .slice(0, -1)
    .map((_, at) => segments.slice(at).join('/'))
    .find((tail) => tree.files.has(tail))
}
