import { posix } from 'node:path'
import type { Fix } from '../../core/diagnostic'
import { isJudgedByModel } from '../../core/target'
import { statOrNothing } from '../../files/disk-file'
import type { FileTree } from '../../files/file-tree'
import { baseName, joinPath } from '../../files/paths'
import { skillSaying } from '../../files/rules/examples'
import { DOCUMENT_NAME } from '../../open-science/skill-document'
import { type BrokenMention, brokenMentions, placeOfMention, pointTo, softenedForPeople } from '../broken-mentions'
import { startingFolders, topFolderOf } from '../mentions'
import { strayedFromNeighbour } from '../moved-neighbour'
import { installedNames, neighbourWith } from '../neighbours'
import type { SkillRule } from '../subject'

export const pathOutside: SkillRule = {
  code: 'path/outside',
  severity: 'warning',
  summary: 'A path leads out of the Skill',
  why: "Only the Skill's own folder is packed and installed, so a file beside it is on your machine alone. A file of a Skill in the same bundle is fine, and a file of a neighbouring Skill gets only a hint, unless Open-Science would give that Skill's folder another name. A path in a README outside `references/` that `SKILL.md` does not name gets a hint too.",
  example: {
    bad: { ...skillSaying('See [the notes](../common/notes.md).'), 'common/notes.md': 'Notes.' },
    good: skillSaying('See [the notes](references/notes.md).', { 'references/notes.md': 'Notes.' }),
  },
  *check(skill) {
    const { tree } = skill
    const installedNameOf = installedNames(skill)
    for (const mention of brokenMentions(tree, 'outside')) {
      const { target } = mention
      const neighbour = neighbourWith(skill, target)
      if (neighbour ? neighbour.isBundled : isOnlyAnExample(tree, mention)) continue
      const name = neighbour && skill.targets.some(isJudgedByModel) && installedNameOf(neighbour)
      if (name) {
        const message = `${target} belongs to a Skill that will be installed as "${name}", so the agent will not find it. Give that Skill and its folder one name, and use it in this path.`
        yield { at: placeOfMention(mention), subject: target, message }
        continue
      }
      yield softenedForPeople(
        tree,
        mention,
        (neighbour ? undefined : strayedFromNeighbour(skill, mention)) ?? {
          at: placeOfMention(mention),
          subject: target,
          severity: neighbour && 'info',
          message: neighbour
            ? `${target} belongs to another Skill, so the agent will find it only where "${neighbour.folder}" is installed too. Ship the two together, or copy the file in.`
            : `${target} is outside this Skill, so it will not be in the package. Copy it in, or link to it on the web.`,
          fixes: bringInside(tree, mention),
        },
      )
    }
  },
}

/** A text may show any `../` path as an example. It is meant if it is a link, has a Skill's kind of folder, or is there. */
function isOnlyAnExample(tree: FileTree, { form, target }: BrokenMention): boolean {
  const folder = topFolderOf(target.replace(/^(?:\.\.\/)+/, ''))
  if (form === 'link' || startingFolders(tree).has(folder.toLowerCase())) return false
  return !tree.onDisk || baseName(target).startsWith('.') || !statOrNothing(posix.join(tree.root, target))
}

function bringInside(tree: FileTree, mention: BrokenMention): Fix[] {
  const name = baseName(mention.target)
  const namesake = [...tree.files.keys()].find((path) => baseName(path) === name && path !== DOCUMENT_NAME)
  if (namesake !== undefined) return [pointTo(mention, namesake, 'manual')]
  const file = mention.target.startsWith('..') ? posix.join(tree.root, mention.target) : mention.target
  if (!tree.onDisk || !statOrNothing(file)?.isFile()) return []
  const folder = /\.(py|r|sh|js|ts|pl|rb|jl)$/i.test(name)
    ? 'scripts'
    : /\.(md|txt)$/i.test(name)
      ? 'references'
      : 'assets'
  const target = `${folder}/${name}`
  return [
    {
      ...pointTo(mention, target, 'manual'),
      title: `Copy it in as ${target}`,
      action: { kind: 'copy', file, to: joinPath(tree.root, target) },
    },
  ]
}
