import type { Edit } from '../core/diagnostic'
import type { SourceText } from '../core/source-text'
import { type FileTree, sourceOf } from '../files/file-tree'
import { isWithin, joinPath, parentOf, relativePath } from '../files/paths'
import { type Mention, isMarkdown, mentionsIn, rewrite } from '../skill/mentions'
import type { Workspace } from '../workspace/workspace'
import { type AuthoredFile, type SkillFolder, skillAround } from './authored-file'

const BARE_NAME = /(?<=`)(?:\.\/)?[^`/\s]{1,200}\.\w{1,10}(?=`)/g

export interface Move {
  from: string
  to: string
}

/** Where `path` will be after `moves`. */
export function movedPath(moves: readonly Move[], path: string): string {
  const move = moves.find(({ from }) => isWithin(from, path))
  return move ? move.to + path.slice(move.from.length) : path
}

/** Also a bare file name in a code span. That is too weak a sign to call a file missing, but enough where it is there. */
function pathsIn(tree: FileTree, path: string, source: SourceText): Mention[] {
  const mentions = mentionsIn(tree, path, source)
  const known = new Set(mentions.map(({ span }) => span.end))
  for (const { index, 0: written } of source.text.matchAll(BARE_NAME)) {
    const span = { start: index, end: index + written.length }
    const base = ['', parentOf(path)].find((folder) => tree.files.has(joinPath(folder, written.replace('./', ''))))
    if (base === undefined || known.has(span.end)) continue
    const target = joinPath(base, written.replace('./', ''))
    if (target !== path) mentions.push({ span, written, form: 'code', base, target, status: 'found' })
  }
  return mentions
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
      return written === source.slice(mention.span) ? [] : source.replace(mention.span, written)
    })
  })
}
