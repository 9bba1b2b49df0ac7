import type { Fix } from '../../core/diagnostic'
import { nearest } from '../../core/nearest'
import { statOrNothing } from '../../files/disk-file'
import type { FileTree } from '../../files/file-tree'
import { ancestry, baseName, joinPath, parentOf, relativePath } from '../../files/paths'
import { skillSaying } from '../../files/rules/examples'
import { type BrokenMention, brokenMentions, placeOfMention, pointTo } from '../broken-mentions'
import type { SkillRule } from '../subject'

export const pathMissing: SkillRule = {
  code: 'path/missing',
  severity: 'warning',
  summary: 'The text names a file that the Skill does not have',
  why: "The Skill imports, and the agent fails later, when it looks for the file. Links and images count, and so do paths under `scripts/`, `references/`, `assets/` or another of the Skill's folders. In a fenced block, only a script that a command runs counts. Placeholders, globs, outputs and URLs draw nothing.",
  example: {
    bad: skillSaying('Run `scripts/main.py` first.', { 'scripts/run.py': 'print(1)' }),
    good: skillSaying('Run `scripts/run.py` first.', { 'scripts/run.py': 'print(1)' }),
  },
  *check({ tree }) {
    for (const mention of brokenMentions(tree, 'missing')) {
      const { target } = mention
      const meant = likelyMeant(tree, target)
      yield {
        at: placeOfMention(mention),
        subject: target,
        message: `${target} is not in this Skill, so the agent will not find it. ${meant ? `Did you mean ${meant}?` : 'Add it, or change the text.'}`,
        fixes: [...(meant ? [pointTo(mention, meant, 'manual')] : []), ...(tree.onDisk ? supply(tree, mention) : [])],
      }
    }
  },
}

/** A slip in the path, the same name in another folder, or the only file of its kind in that folder. */
function likelyMeant({ files }: FileTree, target: string): string | undefined {
  const paths = [...files.keys()]
  const name = baseName(target)
  const beside = paths.filter((path) => parentOf(path) === parentOf(target))
  const slip = nearest(name, beside.map(baseName))
  const scripts = target.startsWith('scripts/')
    ? beside.filter((path) => path.endsWith(name.slice(name.lastIndexOf('.'))))
    : []
  return (
    (slip && joinPath(parentOf(target), slip)) ??
    paths.find((path) => baseName(path) === name) ??
    (scripts.length === 1 ? scripts[0] : undefined)
  )
}

/** Skills that share a repository often name its top-level scripts, this many folders up at most. */
const FOLDERS_UP = 3

function supply({ root }: FileTree, { target, written }: BrokenMention): Fix[] {
  if (written.endsWith('/')) return []
  const to = joinPath(root, target)
  const outside = [...ancestry(root)]
    .slice(1, FOLDERS_UP + 1)
    .map((folder) => joinPath(folder, target))
    .find((file) => statOrNothing(file)?.isFile())
  const create: Fix = { title: `Create ${target}`, safety: 'manual', action: { kind: 'create', file: to, text: '' } }
  if (outside === undefined) return [create]
  return [
    { title: `Copy in ${relativePath(root, outside)}`, safety: 'manual', action: { kind: 'copy', file: outside, to } },
    create,
  ]
}
