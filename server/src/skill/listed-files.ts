import type { Span } from '../core/diagnostic'
import { lazy, memoize } from '../core/lazy'
import type { SourceText } from '../core/source-text'
import { type FileTree, foldersOf } from '../files/file-tree'
import { baseName, caseBlindKey } from '../files/paths'
import { markdownContexts } from '../syntax/markdown'
import type { BrokenMention } from './broken-mentions'
import { bodyStartOf } from './mentions'
import type { Neighbourhood } from './neighbours'
import { meansOwnFile, namesAnotherProject } from './path-evidence'
import { isOutput, isPlaceholder, isUnderOutputHeading, lineAround } from './path-intent'
import { lookUp } from './path-lookup'

const MARKER = String.raw`([ \t]{0,40})(?:[-*+|]|\d{1,3}\.) {1,4}`
const NAME = String.raw`\w[\w.-]{0,100}\.[A-Za-z]\w{0,9}`
const ITEM = new RegExp(`^${MARKER}`)
const FILE_ITEM = new RegExp(
  String.raw`^${MARKER}(?:\*{0,2}\x60(${NAME})(?=\x60)|\*{0,2}(${NAME})(?=\*{0,2}(?::| [-–—|] |$)))`,
  'm',
)
const FOLDER = /(?<![\w./~$}>-])(?:\.\/)?((?:[\w-]{1,100}\/){1,8})(?![\w<{[$-]|[.*]\w|\*\.)/g
/** Under any other folder's name, a list may be of the user's files. It counts only if the Skill has one of them. */
const PLAIN_FOLDERS = /^(?:references|scripts)(?:\/|$)/

interface FileList {
  folder: string
  items: { name: string; start: number }[]
}

/** The files that a text lists by bare name under a line that names their folder, and that the Skill does not have. */
export function absentListedFiles(skill: Neighbourhood, source: SourceText): BrokenMention[] {
  const { tree } = skill
  const { text } = source
  const contextAt = lazy(() => markdownContexts(text, bodyStartOf(text)))
  const lists = sectionsWithItems(text).flatMap((section) => listsIn(text, section))
  return lists.flatMap(({ folder, items }) => {
    const isOwn = PLAIN_FOLDERS.test(folder) || items.some(({ name }) => tree.files.has(`${folder}/${name}`))
    return (isOwn ? items : []).flatMap(({ name, start }) => {
      const target = `${folder}/${name}`
      if (namesOf(tree).has(caseBlindKey(name)) || isPlaceholder(name) || lookUp(tree, target).status !== 'missing')
        return []
      const span = { start, end: start + name.length }
      const mention: BrokenMention = {
        source,
        span,
        written: name,
        form: 'item',
        base: folder,
        target,
        status: 'missing',
      }
      const isText = (): boolean => ['prose', 'code-span'].includes(contextAt()(start).kind)
      return meansOwnFile(skill, mention) && isText() ? mention : []
    })
  })
}

const namesOf = memoize(
  (tree: FileTree) => new Set([...tree.files.keys(), ...foldersOf(tree)].map((path) => caseBlindKey(baseName(path)))),
)

/** Few sections have a line that ends a path with a slash and a later one that starts with a file's name. Only they are read. */
function sectionsWithItems(text: string): Span[] {
  const sections: Span[] = []
  const folderEnd = /\w\/(?![\w<{[$-])/g
  for (let match = folderEnd.exec(text); match; match = folderEnd.exec(text)) {
    const start = text.lastIndexOf('\n', match.index) + 1
    const end = text.indexOf('\n#', match.index) + 1 || text.length
    if (FILE_ITEM.test(text.slice(start, end))) sections.push({ start, end })
    folderEnd.lastIndex = end
  }
  return sections
}

/** A list belongs to the line before it, or to the item that it is nested in. */
function listsIn(text: string, section: Span): FileList[] {
  const lists: FileList[] = []
  const leads: { indent: number; list: () => FileList | undefined }[] = []
  for (const { 0: line, index: offset } of text.slice(section.start, section.end).matchAll(/.+/g)) {
    const index = section.start + offset
    const indent = ITEM.exec(line)?.[1]?.length ?? (/^\s/.test(line) ? undefined : -1)
    if (indent === undefined) continue
    while ((leads.at(-1)?.indent ?? -Infinity) >= indent) leads.pop()
    const [whole = '', , inCode, plain] = FILE_ITEM.exec(line) ?? []
    const name = inCode ?? plain
    if (name)
      leads
        .at(-1)
        ?.list()
        ?.items.push({ name, start: index + whole.length - name.length })
    const list = lazy(() => {
      const folder = folderNamedBy(text, line, index)
      return folder === undefined ? undefined : lists[lists.push({ folder, items: [] }) - 1]
    })
    leads.push({ indent, list })
  }
  return lists
}

function folderNamedBy(text: string, line: string, lineStart: number): string | undefined {
  const [match, another] = line.matchAll(FOLDER)
  const folder = match?.[1]?.slice(0, -1)
  if (!match || folder === undefined || (another && another[1] !== match[1])) return undefined
  const start = lineStart + match.index
  const around = lineAround(text, { start, end: start + match[0].length })
  return isOutput(folder, around) || namesAnotherProject(around) || isUnderOutputHeading(text, start)
    ? undefined
    : folder
}
