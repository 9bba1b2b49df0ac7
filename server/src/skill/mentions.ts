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
  isOutput,
  isPlaceholder,
  isRun,
  isUnderOutputHeading,
} from './path-intent'
import { type Lookup, lookUp } from './path-lookup'
import { type Candidate, scanLinks, scanPaths } from './path-scan'

/** A path in a Skill's Markdown, and what it leads to. */
export interface Mention {
  /** The path as written, without any `#anchor`. */
  span: Span
  written: string
  form: 'link' | 'code' | 'prose' | 'command'
  /** The folder of the tree that the path is relative to. */
  base: string
  /** Relative to the Skill's root. */
  target: string
  status: Lookup['status'] | 'backslashes'
  omission?: Omission
}

type Resolved = Candidate & Omit<Mention, 'form'>

const STANDARD_FOLDERS = ['scripts', 'references', 'assets']
const TOOL_FOLDERS = /^\.(git|venv)$/
/** Past this many doubtful paths in one file, the rest are not looked at. */
const MAX_DOUBTFUL = 2000
const LINE_CONTEXT = 200
const SECTION_CONTEXT = 2000

export const isMarkdown = (path: string): boolean => /\.(md|markdown)$/i.test(path)

/** Every path that the Markdown file at `path` names, in order. */
export const mentionsIn = (tree: FileTree, path: string, source: SourceText): Mention[] =>
  scan(tree, path, source, 'any')

/** Only the paths that lead nowhere. A file that has none is not parsed. */
export const brokenMentionsIn = (tree: FileTree, path: string, source: SourceText): Mention[] =>
  scan(tree, path, source, 'broken')

/** `newTarget`, spelt as `mention` would spell it. */
export function rewrite({ base, form, written }: Mention, newTarget: string): string {
  const relative = posix.relative(`/${base}`, `/${newTarget}`)
  const dot = /^\.[\\/]/.test(written) && !relative.startsWith('../') ? './' : ''
  const path = dot + relative + (/[\\/]$/.test(written) ? '/' : '')
  return form === 'link' && !written.includes(' ')
    ? path.replace(/[ ()]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`)
    : path
}

function scan(tree: FileTree, path: string, { text }: SourceText, only: 'any' | 'broken'): Mention[] {
  const fenced = text.startsWith('---') ? findFences(text) : undefined
  const start = fenced?.block ? fenced.bodyStart : 0
  const candidates = [...scanLinks(text, start), ...scanPaths(text, start, ownFolders(tree))]
  const doubtful: Resolved[] = []
  for (const candidate of candidates) {
    // Most paths are written just as the tree has them.
    if (only === 'broken' && isPlainlyThere(tree, text.slice(candidate.span.start, candidate.span.end))) continue
    const resolved = resolve(tree, path, text, candidate)
    const isWanted = only === 'any' || (resolved.status !== 'found' && mayBeMention(resolved))
    if (isWanted && doubtful.push(resolved) === MAX_DOUBTFUL) break
  }
  if (doubtful.length === 0) return []

  doubtful.sort((a, b) => a.span.start - b.span.start)
  // Nothing after a blank line changes what stands before it.
  const end = text.indexOf('\n\n', doubtful.at(-1)?.span.end)
  const contextAt = markdownContexts(end < 0 ? text : text.slice(0, end), start)
  return doubtful.flatMap((resolved) => {
    const form = formOf(tree, text, resolved, contextAt(resolved.span.start))
    const { span, written, base, target, status, omission } = resolved
    return form ? { span, written, form, base, target, status, omission } : []
  })
}

const ownFolders = memoize((tree: FileTree): ReadonlySet<string> => {
  const omitted = tree.omitted.flatMap(({ path, isFolder, reason }) => {
    const top = isFolder || path.includes('/') ? (path.split('/')[0] ?? '') : ''
    return reason === 'dependencies' || TOOL_FOLDERS.test(top) ? [] : top
  })
  const folders = [...STANDARD_FOLDERS, ...foldersOf(tree), ...omitted]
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
  const unescaped = written.replace(/\\(?=[_()])/g, '')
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
function mayBeMention({ syntax, status, written }: Resolved): boolean {
  if (status === 'missing' && isPlaceholder(written)) return false
  return syntax !== 'path' || hasExtension(written) || written.endsWith('/')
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

  const before = (
    lookBack(text, span.start, LINE_CONTEXT)
      .split(/[\r\n]/)
      .at(-1) ?? ''
  ).replace(/\$\{?\w+\}?\/$|\{baseDir\}\/$/, '')
  const after = /^[^\r\n]*/.exec(text.slice(span.end, span.end + LINE_CONTEXT))?.[0] ?? ''
  if (context.kind === 'code-block') {
    const commands = lookBack(text, span.start, Math.min(span.start - context.start, SECTION_CONTEXT))
    const runs =
      isRun(before, written, /^(ba|z)?sh|^shell|^console/.test(context.language)) &&
      !hasLeftSkill(commands, baseName(tree.root))
    return runs && (isFound || hasExtension(written)) ? 'command' : isFound ? 'code' : undefined
  }
  if (context.kind !== 'code-span' && context.kind !== 'prose')
    return isFound && context.kind === 'link-text' ? 'prose' : undefined
  const form = context.kind === 'prose' ? 'prose' : 'code'
  if (isFound) return form

  const isStandard = STANDARD_FOLDERS.includes(target.split('/')[0]?.toLowerCase() ?? '')
  const isSubfolder = form === 'code' && written.endsWith('/') && target.includes('/')
  // The arguments of a command are mostly the user's own files.
  const isArgument =
    context.kind === 'code-span' &&
    isCommand(text.slice(context.span.start, context.span.end)) &&
    !isRun(before, written, false)
  const isShipped = (): boolean =>
    foldersOf(tree).has(target.split('/')[0] ?? '') &&
    !isArgument &&
    !isUnderOutputHeading(lookBack(text, span.start, SECTION_CONTEXT))
  if (status === 'missing' && !isStandard && !isShipped()) return undefined
  return (hasExtension(written) || isSubfolder) && !isOutput(target, before, after) ? form : undefined
}

const lookBack = (text: string, offset: number, length: number): string =>
  text.slice(Math.max(offset - length, 0), offset)
