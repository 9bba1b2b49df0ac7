import { compareText } from '../core/diagnostic'
import { formatSize } from '../core/phrases'
import { parentOf, relativePath } from '../files/paths'
import type { MarkdownFile } from './authored-file'
import { writerAt } from './resources'
import { type Suggestion, literalSnippet } from './suggestion'

const MAX_PATH_LENGTH = 512
const PATH_CHARACTER = /[\p{L}\p{M}\p{N}_.%+@/-]/u
const LINK_OPENING = /(\]\(<?|^ {0,3}\[[^\]]+\]:[ \t]*<?)$/
const SKILL_FOLDER = '${CLAUDE_SKILL_DIR}'

const encodeForLink = (path: string): string =>
  path.replace(/[ ()<>#?%]/g, (character) => `%${character.charCodeAt(0).toString(16).toUpperCase()}`)

/** The Skill's own files: in a link, in a code span, after a folder's name, or when asked for on a blank. */
export function completePath({ source, tree, path }: MarkdownFile, offset: number): Suggestion[] {
  const { text } = source
  const line = source.lineAt(offset)
  let [start, end] = [offset, offset]
  while (start > line.start && offset - start < MAX_PATH_LENGTH && PATH_CHARACTER.test(text.charAt(start - 1))) start--
  // A file's name may have spaces, and then what has been typed of it starts further back.
  const before = text.slice(Math.max(line.start, offset - MAX_PATH_LENGTH), offset)
  for (const file of tree.files.keys()) {
    const firstWord = file.slice(0, file.indexOf(' ') + 1)
    const at = firstWord.includes('/') ? before.lastIndexOf(firstWord) : -1
    if (at >= 0 && file.startsWith(before.slice(at))) start = Math.min(start, offset - before.length + at)
  }
  while (end < line.end && end - offset < MAX_PATH_LENGTH && PATH_CHARACTER.test(text.charAt(end))) end++
  while (end > offset && text[end - 1] === '.') end--

  const lead = text.slice(Math.max(line.start, start - MAX_PATH_LENGTH), start)
  const isLink = LINK_OPENING.test(lead)
  const isCode = lead.split('`').length % 2 === 0 && !/^\s*```/.test(lead)
  const fromRoot = lead.endsWith(SKILL_FOLDER) && text[start] === '/' && offset > start
  const prefixLength = fromRoot ? 1 : text.slice(start, offset).startsWith('./') ? 2 : 0
  const typed = text.slice(start + prefixLength, offset)
  // Editors ask at every word, and prose must not be interrupted by a list of files.
  const isWanted = isLink || isCode || prefixLength > 0 || typed.includes('/') || (typed === '' && /(^|\s)$/.test(lead))
  if (!isWanted) return []

  const base = isLink && !fromRoot ? parentOf(path) : ''
  const folder = typed.slice(0, typed.lastIndexOf('/') + 1).toLowerCase()
  const span = { start: start + prefixLength, end }
  const write = writerAt(source, { span, form: isLink ? 'link' : 'code' })
  const suggestions: Suggestion[] = []
  for (const [target, { size }] of tree.files) {
    const label = relativePath(base, target)
    const written = isLink && !lead.endsWith('<') ? encodeForLink(label) : label
    if (target === path || !written.toLowerCase().startsWith(folder)) continue
    const snippet = literalSnippet(write(written))
    suggestions.push({ kind: 'file', label, span, snippet, filterText: written, detail: formatSize(size) })
  }
  // A long list is cut, so what matches the typed text goes first.
  const misses = ({ label }: Suggestion): number => Number(!label.toLowerCase().includes(typed.toLowerCase()))
  return suggestions.sort((a, b) => misses(a) - misses(b) || compareText(a.label, b.label))
}
