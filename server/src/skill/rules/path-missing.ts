import type { Fix } from '../../core/diagnostic'
import { nearest } from '../../core/nearest'
import type { Finding } from '../../core/rule'
import { statOrNothing } from '../../files/disk-file'
import type { FileTree } from '../../files/file-tree'
import { ancestry, baseName, joinPath, parentOf, relativePath } from '../../files/paths'
import { skillSaying } from '../../files/rules/examples'
import { DOCUMENT_NAME } from '../../open-science/skill-document'
import { type BrokenMention, brokenMentions, placeOfMention, pointTo, softenedForPeople } from '../broken-mentions'
import { strayedFromNeighbour } from '../moved-neighbour'
import type { Neighbourhood } from '../neighbours'
import { meansOwnFile, namedNeighbourWith } from '../path-evidence'
import { hasExtension } from '../path-intent'
import { isShownAsWrong } from '../shown-as-wrong'
import type { SkillRule } from '../subject'

export const pathMissing: SkillRule = {
  code: 'path/missing',
  severity: 'warning',
  summary: 'The text names a file that the Skill does not have',
  why: "The Skill imports, and the agent fails later, when it looks for the file. A path is reported only when there is a sign that it means the Skill's own file: it is a link, it starts from the Skill's folder or is named after it, it is under `references/`, it starts an item of a list, it is all that a sentence tells the agent to run or read, or the Skill has files like it in that folder. In a code block, only a script that a command runs is checked. These are not reported: a pattern, an output, a file of a cloned tool or of another Skill that the text names, a file that the text calls a former one, and the examples in a text about writing Skills. Neither are the paths in a changelog. A command that runs a neighbouring Skill's script gets a hint, and so does a path in a README outside `references/` that `SKILL.md` does not name.",
  example: {
    bad: skillSaying('Run `scripts/main.py` first.', { 'scripts/run.py': 'print(1)' }),
    good: skillSaying('Run `scripts/run.py` first.', { 'scripts/run.py': 'print(1)' }),
  },
  *check(skill) {
    const { tree } = skill
    for (const mention of brokenMentions(tree, 'missing')) {
      if (mention.form === 'command' && isCounterexample(mention)) continue
      if (meansOwnFile(skill, mention))
        yield softenedForPeople(
          tree,
          mention,
          (mention.form === 'link' ? strayedFromNeighbour(skill, mention) : undefined) ??
            missingFolder(tree, mention) ??
            missingFile(tree, mention, `${mention.target} is not in this Skill`),
        )
      else if (mention.form === 'command') yield* borrowedScript(skill, mention)
    }
  },
}

const isCounterexample = ({ source, span, blockStart }: BrokenMention): boolean =>
  isShownAsWrong(source.text, span, blockStart)

/** Undefined where the path is not known to be a folder's. */
function missingFolder({ root, onDisk }: FileTree, mention: BrokenMention): Finding | undefined {
  const { target, written } = mention
  const isEmpty = onDisk && statOrNothing(joinPath(root, target))?.isDirectory()
  if (!isEmpty && !written.endsWith('/')) return undefined
  const holder = parentOf(target) === '' ? 'This Skill' : `This Skill's ${parentOf(target)} folder`
  const message = isEmpty
    ? `${target} is empty, and an empty folder is not packed, so the agent will not find it. Put a file there, or change the text.`
    : `${holder} has no folder "${baseName(target)}", so the agent will not find it. Add it, or change the text.`
  return { at: placeOfMention(mention), subject: target, message }
}

/** A command that runs a neighbour's script stops working once this Skill is packed alone. */
function* borrowedScript(skill: Neighbourhood, mention: BrokenMention): Generator<Finding> {
  const neighbour = namedNeighbourWith(skill, mention)
  if (!neighbour || neighbour.isBundled) return
  const message = `${mention.target} belongs to the Skill "${neighbour.folder}", so this command works only where that is installed too. Ship the two together, or copy the file in.`
  yield { at: placeOfMention(mention), subject: mention.target, severity: 'info', message }
}

/** The finding for a file that is absent, with each way to mend it. */
export function missingFile(tree: FileTree, mention: BrokenMention, problem: string): Finding {
  const { target } = mention
  const meant = likelyMeant(tree, mention)
  const offered = meant ?? onlyOneOfItsKind(tree, target)
  const remedy = meant
    ? `Did you mean ${relativePath(mention.form === 'item' ? mention.base : '', meant)}?`
    : 'Add it, or change the text.'
  return {
    at: placeOfMention(mention),
    subject: target,
    message: `${problem}, so the agent will not find it. ${remedy}`,
    fixes: [...(offered ? [pointTo(mention, offered, 'manual')] : []), ...(tree.onDisk ? supply(tree, mention) : [])],
  }
}

const filesBeside = ({ files }: FileTree, target: string): string[] =>
  [...files.keys()].filter((path) => parentOf(path) === parentOf(target))

/** A misspelt name, or the same name in another folder. */
function likelyMeant(tree: FileTree, { target, source }: BrokenMention): string | undefined {
  const name = baseName(target)
  const slip = nearest(name, filesBeside(tree, target).map(baseName))
  if (slip) return joinPath(parentOf(target), slip)
  // Every Skill has a SKILL.md, so one in a folder of another name is not this one's.
  if (name === DOCUMENT_NAME && baseName(parentOf(target)) !== baseName(tree.root)) return undefined
  return [...tree.files.keys()].find(
    (path) => baseName(path) === name && (name === DOCUMENT_NAME || joinPath(tree.root, path) !== source.file),
  )
}

/** Too weak a guess for the message, but worth a place among the fixes. */
function onlyOneOfItsKind(tree: FileTree, target: string): string | undefined {
  const alike = target.includes('/')
    ? filesBeside(tree, target).filter((path) => path.endsWith(target.slice(target.lastIndexOf('.'))))
    : []
  return alike.length === 1 ? alike[0] : undefined
}

/** Skills that share a repository often name its top-level scripts, this many folders up at most. */
const FOLDERS_UP = 3

function supply({ root }: FileTree, { target }: BrokenMention): Fix[] {
  const to = joinPath(root, target)
  const outside = [...ancestry(root)]
    .slice(1, FOLDERS_UP + 1)
    .map((folder) => joinPath(folder, target))
    .find((file) => statOrNothing(file)?.isFile())
  // Without an ending, the name may be meant for a folder.
  const create: Fix[] = hasExtension(target)
    ? [{ title: `Create ${target}`, safety: 'manual', action: { kind: 'create', file: to, text: '' } }]
    : []
  if (outside === undefined) return create
  return [
    { title: `Copy in ${relativePath(root, outside)}`, safety: 'manual', action: { kind: 'copy', file: outside, to } },
    ...create,
  ]
}
