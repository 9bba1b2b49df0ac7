// A cloned tool, the user's project and another Skill may each have a `scripts/` too. So a path that leads nowhere
// is a fault only with evidence that it means this Skill's own file.
import { posix } from 'node:path'
import { memoize } from '../core/lazy'
import type { SourceText } from '../core/source-text'
import type { FileTree } from '../files/file-tree'
import { baseName } from '../files/paths'
import type { BrokenMention } from './broken-mentions'
import { STANDARD_FOLDERS, topFolderOf } from './mentions'
import { type Neighbour, type Neighbourhood, neighbourWith } from './neighbours'
import { type Line, headsAnItem, lineAround, sectionBefore } from './path-intent'

/** Of the usual folders, only this one is peculiar to Skills. */
const REFERENCES = 'references'

export function meansOwnFile(skill: Neighbourhood, mention: BrokenMention): boolean {
  const { tree } = skill
  const { form, fromRoot, source, span, target } = mention
  if (isNumberedPattern(tree, target)) return false
  if (form === 'link') return true
  const line = lineAround(source.text, span)
  const isAnyFile = form !== 'command' && /\/file\.\w+$/.test(target)
  if (isAboutSkills(source) || isOptional(line) || isAnyFile) return false
  return fromRoot === true || (fitsTheSkill(tree, mention, line) && !namedNeighbourWith(skill, mention))
}

function fitsTheSkill(tree: FileTree, { form, source, span, target }: BrokenMention, line: Line): boolean {
  const folder = topFolderOf(target)
  if (namesAnotherSkill(line, baseName(tree.root)) || isFormer(line)) return false
  const extensions = extensionsByFolder(tree).get(folder)
  if (!extensions) {
    const isClaimed =
      (isNamedAfter(tree, target) && !namesAnotherProject(line)) ||
      headsAnItem(line.before) ||
      isPlainOrder(line, sectionBefore(source.text, span.start))
    const isExpected = folder === REFERENCES || (STANDARD_FOLDERS.includes(folder) && isClaimed)
    return isExpected && span.start < firstCloneIn(source)
  }
  if (folder === REFERENCES) return true
  if (/\bclone\b/i.test(sectionBefore(source.text, span.start)) || namesAnotherProject(line)) return false
  return form === 'command' || headsAnItem(line.before) || extensions.has(posix.extname(target))
}

const extensionsByFolder = memoize((tree: FileTree): ReadonlyMap<string, Set<string>> => {
  const byFolder = new Map<string, Set<string>>()
  for (const path of tree.files.keys()) {
    const folder = topFolderOf(path)
    byFolder.set(folder, (byFolder.get(folder) ?? new Set<string>()).add(posix.extname(path)))
  }
  return byFolder
})

/** `scripts/count_cells.py` in the Skill `count-cells`. One word may also be the name of the tool that it is about. */
const isNamedAfter = ({ root }: FileTree, target: string): boolean =>
  baseName(root).includes('-') &&
  baseName(target)
    .replaceAll('_', '-')
    .startsWith(`${baseName(root)}.`)

/** "Run `scripts/audit.py` first." leaves no room for another owner, unless the text has just brought one up. */
const isPlainOrder = ({ before, after }: Line, section: string): boolean =>
  /(?:^\s*(?:[-*+] )?|\. )[A-Z][a-z]+ `?(?:[\w.]+ )?$/.test(before) &&
  /^(?: -[^`]*`|`?)(?: \w+)?(?:[.,] |\.?\s*$)/.test(after) &&
  !/\b(?:clone|repo|repository|project)\b/i.test(section)

export function namesAnotherProject({ before, after }: Line): boolean {
  const sentence = `${before.split(/[.;|] /).at(-1)} ${after.split(/[.;|:–—-] /)[0]}`
  return /\b(?:in|inside|from|of) (?!this )(?:\S+ ){1,3}(?:repo|repository|project)\b/i.test(sentence)
}

/** "the build skill's `references/a.md`", or "`references/a.md` in the build skill". */
function namesAnotherSkill({ before, after }: Line, ownName: string): boolean {
  const owner = (/([\w-]+)[`*]* skill['’]s [`*]*$/i.exec(before) ??
    /^[`*]* (?:in|of|from) the [`*]*([\w-]+)[`*]* skill\b(?! [a-z])/i.exec(after))?.[1]
  const isOwn = (name: string): boolean =>
    `-${ownName}`.endsWith(`-${name}`) || /^(?:this|the|your|current|same|installed)$/.test(name)
  return owner !== undefined && !isOwn(owner.toLowerCase())
}

/** A note on where the text came from, or on what became of a file. */
const isFormer = ({ before, after }: Line): boolean =>
  /\b(?:from (?:the )?original|former(?:ly)?):? [`*]*$/i.test(before) || /\bconsolidated (?:into|inline)\b/i.test(after)

const isOptional = ({ before, after }: Line): boolean => /\bif [`*]*$/i.test(before) && /^[`*]* exists\b/.test(after)

const firstCloneIn = memoize(
  ({ text }: SourceText): number => /\bclone\b.{0,80}(?:https?:\/\/|git@)/i.exec(text)?.index ?? Infinity,
)

/** A Skill seldom needs to name its own SKILL.md. A text that keeps doing so has the paths of other Skills as examples. */
export const isAboutSkills = memoize(
  ({ text }: SourceText): boolean => (text.match(/(?<![\w/])SKILL\.md/g)?.length ?? 0) >= 5,
)

const withoutNumbers = memoize((tree: FileTree) => new Set([...tree.files.keys()].map(numbersAsMarks)))
const numbersAsMarks = (path: string): string => path.replace(/\d+/g, '#')

/** `phaseN.md`, where the Skill has `phase1.md`. */
function isNumberedPattern(tree: FileTree, target: string): boolean {
  const pattern = target.replace(/(?<![A-Z])(?:N+|X+)(?![A-Za-z])|(?<=[_-])[nik](?![A-Za-z])/g, '0')
  return pattern !== target && withoutNumbers(tree).has(numbersAsMarks(pattern))
}

/** A name in code or in bold, or before the word "skill". */
const MARKED_NAME = /[`*]([a-z][a-z\d-]{1,63})(?=[`*])|[Ss]kill(?<=(?<![\w-])([a-z][a-z\d-]{1,63}) .kill)/g

/** By text, for one check of one Skill. */
const namedNeighbours = memoize<Neighbourhood, Map<SourceText, string[]>>(() => new Map())

function neighboursNamedIn(skill: Neighbourhood, source: SourceText): string[] {
  const names =
    namedNeighbours(skill).get(source) ??
    [...new Set(Array.from(source.text.matchAll(MARKED_NAME), (found) => found[1] ?? found[2] ?? ''))].filter((name) =>
      neighbourWith(skill, `../${name}`),
    )
  namedNeighbours(skill).set(source, names)
  return names
}

/** The Skill beside this one that the text names, and that has the file. */
export function namedNeighbourWith(
  skill: Neighbourhood,
  { source, span, target }: BrokenMention,
): Neighbour | undefined {
  const { before, after } = lineAround(source.text, span)
  const onItsLine = `${before} ${after}`.match(/(?<![\w-])[a-z\d]+(?:-[a-z\d]+)+/g) ?? []
  for (const folder of [...neighboursNamedIn(skill, source), ...onItsLine]) {
    const neighbour = neighbourWith(skill, `../${folder}/${target}`)
    if (neighbour) return neighbour
  }
  return undefined
}
