import { posix } from 'node:path'
import { unescape } from 'node:querystring'
import type { Span } from '../core/diagnostic'
import { memoize } from '../core/lazy'
import type { SourceText } from '../core/source-text'
import { type FileTree, type Omission, foldersOf } from '../files/file-tree'
import { ancestry, baseName, joinPath, parentOf } from '../files/paths'
import { findFences } from '../syntax/fence'
import { type MarkdownContext, markdownContexts } from '../syntax/markdown'
import {
  hasExtension,
  hasLeftSkill,
  isCommand,
  isListedAsOutput,
  isOutput,
  isPlaceholder,
  isRun,
  isUnderOutputHeading,
  lineAround,
  textBefore,
} from './path-intent'
import { type Lookup, lookUp } from './path-lookup'
import { type Candidate, scanLinks, scanPaths } from './path-scan'

/** A path in a Skill's Markdown, and what it leads to. */
export interface Mention {
  /** The path as written, without any `#anchor`. */
  span: Span
  written: string
  /** An `item` is a bare name in a list under its folder's name. */
  form: 'link' | 'code' | 'prose' | 'command' | 'item'
  /** The folder of the tree that the path is relative to. */
  base: string
  /** Relative to the Skill's root. */
  target: string
  status: Lookup['status'] | 'backslashes'
  omission?: Omission
  /** It is written from the Skill's own folder. */
  fromRoot?: boolean
  /** Where the code block starts that holds it. */
  blockStart?: number
}

type Resolved = Candidate & Omit<Mention, 'form'>

export const STANDARD_FOLDERS = ['scripts', 'references', 'assets']
/** A command in such a block belongs to the file that the block shows. */
const SAMPLE_OF_A_FILE = /^(?:markdown|md|ya?ml|json|toml|dockerfile|make)/
const TOOL_FOLDERS = /^\.(git|venv)$/

export const isMarkdown = (path: string): boolean => /\.(md|markdown)$/i.test(path)

export const topFolderOf = (path: string): string => path.split('/', 1)[0] ?? ''

/** Where the Markdown starts, after any frontmatter. */
export function bodyStartOf(text: string): number {
  const fenced = text.startsWith('---') ? findFences(text) : undefined
  return fenced?.block ? fenced.bodyStart : 0
}

/** Every path that the Markdown file at `path` names, in order. */
export const mentionsIn = (tree: FileTree, path: string, source: SourceText): Mention[] =>
  scan(tree, path, source, 'any')

/** Only the paths that lead nowhere. A file that has none is not parsed. */
export const brokenMentionsIn = (tree: FileTree, path: string, source: SourceText): Mention[] =>
  scan(tree, path, source, 'broken')

/** `newTarget`, spelt as `mention` would spell it. */
export function rewrite({ base, form, written }: Mention, newTarget: string): string {
  // The Skill's folder needs a name for `..` to leave it, and no folder beside it can have this one.
  const relative = posix.relative(`/\0/${base}`, `/\0/${newTarget}`)
  const dot = /^\.[\\/]/.test(written) && !relative.startsWith('../') ? './' : ''
  const path = dot + relative + (/[\\/]$/.test(written) ? '/' : '')
  return form === 'link' && !written.includes(' ')
    ? path.replace(/[ ()]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`)
    : path
}

function scan(tree: FileTree, path: string, { text }: SourceText, only: 'any' | 'broken'): Mention[] {
  const start = bodyStartOf(text)
  const candidates = [...scanLinks(text, start), ...scanPaths(text, start, startingFolders(tree), baseName(tree.root))]
  const doubtful: Resolved[] = []
  for (const candidate of candidates) {
    // Most paths are written just as the tree has them.
    if (only === 'broken' && isPlainlyThere(tree, text.slice(candidate.span.start, candidate.span.end))) continue
    const resolved = resolve(tree, path, text, candidate)
    if (only === 'any' || (resolved.status !== 'found' && mayBeMention(resolved))) doubtful.push(resolved)
  }
  if (doubtful.length === 0) return []

  doubtful.sort((a, b) => a.span.start - b.span.start)
  // Nothing after a blank line changes what stands before it.
  const end = text.indexOf('\n\n', doubtful.at(-1)?.span.end)
  const contextAt = markdownContexts(end < 0 ? text : text.slice(0, end), start)
  // What the text tells the agent to write is not missing where it is named again.
  const made = new Set<string>()
  for (const { status, target, span } of doubtful) {
    if (status === 'missing' && (isOutput(target, lineAround(text, span)) || isListedAsOutput(text, span)))
      made.add(target)
  }
  return doubtful.flatMap((resolved) => {
    const { span, syntax, written, base, target, status, omission, fromRoot } = resolved
    if (syntax === 'path' && made.has(target)) return []
    const context = contextAt(span.start)
    const form = formOf(tree, text, resolved, context)
    const blockStart = context.kind === 'code-block' ? context.start : undefined
    return form ? { span, written, form, base, target, status, omission, fromRoot, blockStart } : []
  })
}

/** The folders, in lower case, that a path must start with to count as one outside a link. */
export const startingFolders = memoize((tree: FileTree): ReadonlySet<string> => {
  const omitted = tree.omitted.flatMap(({ path, isFolder, reason }) => {
    const top = isFolder || path.includes('/') ? topFolderOf(path) : ''
    return reason === 'dependencies' || TOOL_FOLDERS.test(top) ? [] : top
  })
  const folders = ['..', ...STANDARD_FOLDERS, ...foldersOf(tree), ...omitted]
  return new Set(
    folders.filter((folder) => folder !== '' && !folder.includes('/')).map((folder) => folder.toLowerCase()),
  )
})

const withSpaces = memoize((tree: FileTree): string[] =>
  [...tree.files.keys()].filter((path) => /[ ()',]/.test(path)).sort((a, b) => b.length - a.length),
)

const isPlainlyThere = (tree: FileTree, written: string): boolean => tree.files.has(written) && !/[\\%~:]/.test(written)

function resolve(tree: FileTree, file: string, text: string, candidate: Candidate): Resolved {
  const { span, syntax, fromRoot } = candidate
  const written = text.slice(span.start, span.end)
  const unescaped = written.replace(/\\(?=[_()[\]])/g, '')
  const decoded = syntax === 'path' ? unescaped : unescape(unescaped)
  if (/^(\/|~|[A-Za-z]:)/.test(decoded)) return { ...candidate, written, base: '', target: decoded, status: 'outside' }

  // A link starts from its file's folder and other paths from the root, but an agent finds a file either way.
  const outward = [...ancestry(parentOf(file))]
  const bases = fromRoot ? [''] : syntax === 'path' && !decoded.startsWith('../') ? outward.toReversed() : outward
  const lookups = bases.map((base) => ({ base, ...lookUp(tree, normalize(base, decoded)) }))
  const best =
    lookups.find(({ status }) => status === 'found') ??
    lookups.find(({ status }) => status !== 'missing' && status !== 'outside')
  const found: Lookup & { base: string } = best ?? lookups[0] ?? { base: '', target: decoded, status: 'missing' }
  const omission = found.status === 'left-out' ? found.omission : undefined
  const result = {
    span,
    syntax,
    fromRoot,
    written,
    base: found.base,
    target: found.target,
    status: found.status,
    omission,
  }

  if (decoded.includes('\\') && (result.status === 'found' || result.status === 'wrong-case'))
    return { ...result, status: 'backslashes' }
  const longer =
    result.status === 'missing' && syntax === 'path'
      ? withSpaces(tree).find((path) => text.startsWith(path, span.start))
      : undefined
  if (longer === undefined) return result
  return {
    ...result,
    span: { start: span.start, end: span.start + longer.length },
    written: longer,
    base: '',
    target: longer,
    status: 'found',
  }
}

const normalize = (base: string, path: string): string =>
  posix
    .normalize(joinPath(base, path.replaceAll('\\', '/')))
    .replace(/\/$/, '')
    .replace(/^\.$/, '')

/** What can be told of a path that leads nowhere without parsing the Markdown around it. */
function mayBeMention({ syntax, status, written, target }: Resolved): boolean {
  if (status === 'missing' && isPlaceholder(written)) return false
  return syntax !== 'path' || hasExtension(written) || (written.endsWith('/') && target.includes('/'))
}

/** Undefined where the text is not a reference to one of the Skill's files. */
function formOf(
  tree: FileTree,
  text: string,
  resolved: Resolved,
  context: MarkdownContext,
): Mention['form'] | undefined {
  const { span, syntax, status, written, target } = resolved
  const isFound = status === 'found'
  if (!isFound && !mayBeMention(resolved)) return undefined
  if (syntax !== 'path') {
    const isLink = context.kind === (syntax === 'link' ? 'link-target' : 'html')
    // `[text](url)` is how people show a link's shape.
    const looksLikeFile =
      status !== 'missing' ||
      hasExtension(written) ||
      written.includes('/') ||
      (/^[A-Z]{4,}$/.test(written) && written !== 'LINK')
    return isLink && looksLikeFile && !(status === 'outside' && isPlaceholder(written)) ? 'link' : undefined
  }

  const line = lineAround(text, span)
  if (context.kind === 'code-block') {
    const runs =
      !SAMPLE_OF_A_FILE.test(context.language) &&
      isRun(line.before, written, /^(ba|z)?sh|^shell|^console/.test(context.language)) &&
      !hasLeftSkill(textBefore(text, span.start, context.start), baseName(tree.root))
    return runs && (isFound || hasExtension(written)) ? 'command' : isFound ? 'code' : undefined
  }
  if (context.kind !== 'code-span' && context.kind !== 'prose')
    return isFound && context.kind === 'link-text' ? 'prose' : undefined
  const form = context.kind === 'prose' ? 'prose' : 'code'
  if (isFound) return form

  // The arguments of a command are mostly the user's own files.
  const isArgument =
    context.kind === 'code-span' &&
    isCommand(text.slice(context.span.start, context.span.end)) &&
    !isRun(line.before, written, false)
  const isStandard = STANDARD_FOLDERS.includes(topFolderOf(target).toLowerCase())
  if (status === 'missing' && !isStandard && (isArgument || isUnderOutputHeading(text, span.start))) return undefined
  // A folder counts only as code.
  return (hasExtension(written) || form === 'code') && !isOutput(target, line) ? form : undefined
}
