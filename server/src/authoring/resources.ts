import type { Edit } from '../core/diagnostic'
import { lazy } from '../core/lazy'
import type { SourceText } from '../core/source-text'
import { type FileTree, sourceOf } from '../files/file-tree'
import { type Move, baseName, isWithin, joinPath, movedPath, parentOf, relativePath } from '../files/paths'
import { codeBlocksOf, inlineCodeAt, isShellCode } from '../script/markdown-code'
import { type Mention, isMarkdown, mentionsIn, rewrite } from '../skill/mentions'
import { findFences } from '../syntax/fence'
import type { Workspace } from '../workspace/workspace'
import { type AuthoredFile, type SkillFolder, skillAround } from './authored-file'

/** A regular expression for just this text. */
export const asPattern = (text: string): string => text.replace(/[\^$\\.*+?()[\]{}|]/g, '\\$&')

/** What may not stand before a bare file name: more of a path, other than the Skill's folder, or a drawn tree's branch. */
const NAME_START = String.raw`(?:(?<![\p{L}\p{N}_./\\~$@%-]|[─-]{2} )|(?<=(?:SKILL_DIR\}?|\{baseDir\})/))`
const NAME_END = String.raw`(?![\p{L}\p{N}_/\\-]|\.[\p{L}\p{N}])`

/**
 * The bare names of the files at the Skill's root, as in `python audit.py`, and in a code span those of the files
 * beside this one. A bare name is too weak a sign to call a file missing, but enough where the file is there.
 */
function bareNamesIn(tree: FileTree, path: string, { text }: SourceText): Mention[] {
  const bases = ['', parentOf(path)]
  const near = [...tree.files.keys()].filter((file) => file !== path && bases.includes(parentOf(file)))
  const names = near.map(baseName).filter((name) => /.\.\w+$/.test(name))
  if (names.length === 0) return []
  const anyName = names.sort((a, b) => b.length - a.length).map(asPattern)
  const pattern = new RegExp(`${NAME_START}(?:\\./)?(${anyName.join('|')})${NAME_END}`, 'gu')
  const fences = text.startsWith('---') ? findFences(text) : undefined
  pattern.lastIndex = fences?.block ? fences.bodyStart : 0
  return [...text.matchAll(pattern)].flatMap(({ index, 0: written, 1: name = '' }) => {
    const span = { start: index, end: index + written.length }
    const isWholeSpan = text[span.start - 1] === '`' && text[span.end] === '`'
    const base = tree.files.has(name) ? '' : isWholeSpan ? parentOf(path) : undefined
    if (base === undefined) return []
    return { span, written, form: 'code', base, target: joinPath(base, name), status: 'found' } as const
  })
}

function pathsIn(tree: FileTree, path: string, source: SourceText): Mention[] {
  const mentions = mentionsIn(tree, path, source)
  const ends = new Set(mentions.map(({ span }) => span.end))
  return [...mentions, ...bareNamesIn(tree, path, source).filter(({ span }) => !ends.has(span.end))]
}

/** The paths in a Markdown file that lead to a file of its Skill. */
export const linksIn = (file: AuthoredFile): Mention[] =>
  'json' in file ? [] : pathsIn(file.tree, file.path, file.source).filter(({ target }) => file.tree.files.has(target))

/** The edits that keep a Skill's paths true when its files move within it. They apply before the move. */
export function editsForMoves(workspace: Workspace, moves: readonly Move[]): Edit[] {
  const bySkill = new Map<string, { skill: SkillFolder; inner: Move[] }>()
  for (const { from, to } of moves) {
    const skill = skillAround(workspace, from)
    const root = skill?.tree.root
    if (!skill || root === undefined || from === root || !isWithin(root, to)) continue
    const group = bySkill.get(root) ?? { skill, inner: [] }
    group.inner.push({ from: relativePath(root, from), to: relativePath(root, to) })
    bySkill.set(root, group)
  }
  return [...bySkill.values()].flatMap(({ skill, inner }) => editsInSkill(skill, inner))
}

function editsInSkill({ tree }: SkillFolder, moves: readonly Move[]): Edit[] {
  return [...tree.files.keys()].filter(isMarkdown).flatMap((path) => {
    const source = sourceOf(tree, path)
    if (source?.encoding !== 'utf-8') return []
    return pathsIn(tree, path, source).flatMap((mention) => {
      const target = movedPath(moves, mention.target)
      // A path that starts from its own file's folder changes also when that file moves.
      const followsFile = mention.base === parentOf(path) && (mention.base !== '' || mention.form === 'link')
      const base = followsFile ? parentOf(movedPath(moves, path)) : mention.base
      if (mention.status !== 'found' || (target === mention.target && base === mention.base)) return []
      const written = rewrite({ ...mention, base }, target)
      if (written === source.slice(mention.span)) return []
      return source.replace(mention.span, writerAt(source, mention)(written))
    })
  })
}

/** Puts a path in quotes where it is to be a word of a command, and a shell would take it apart. */
export function writerAt(source: SourceText, place: Place): (path: string) => string {
  const isBareWord = lazy(() => isUnquotedWord(source, place))
  return (path) => (/[\s()'&;$`"!<>|*?]/.test(path) && isBareWord() ? forShell(path) : path)
}

type Place = Pick<Mention, 'span' | 'form'>

const forShell = (path: string): string => (/[$`"!]/.test(path) ? `'${path}'` : `"${path}"`)

function isUnquotedWord({ text }: SourceText, { span, form }: Place): boolean {
  if (form === 'link') return false
  const block = codeBlocksOf(text).find(({ start, end }) => start <= span.start && span.end <= end)
  const code = block ?? inlineCodeAt(text, span.start)
  if (!code) return false
  const before = text.slice(Math.max(code.start, text.lastIndexOf('\n', span.start) + 1), span.start)
  const isArgument = /^(?:|console)$/.test(code.language) && /^\W*[a-z]\S*\s/i.test(before)
  const isQuoted = /["']/.test(before.replace(/"[^"]*"|'[^']*'/g, ''))
  return (form === 'command' || isShellCode(code) || isArgument) && !isQuoted
}
