import type { Diagnostic } from '../core/diagnostic'
import type { CheckContext } from '../core/package'
import { type Rule, runRules } from '../core/rule'
import { HOSTS, type Target, isMarketplace } from '../core/target'
import { statOrNothing } from '../files/disk-file'
import type { FileTree } from '../files/file-tree'
import { baseName, joinPath, parentOf } from '../files/paths'
import { unportableName } from '../files/rules/unportable-name'
import { PROFILE_NAME } from '../open-science/specialist-files'
import type { Skill } from '../skill/skill'
import { readsFields } from '../skill/subject'
import type { Specialist } from '../specialist/specialist'
import { committedFilesOf, unpackedAmong } from './committed-files'
import { PACKAGE_FOLDER, RELEASE_NAME } from './release-config'
import { OFFERED_SKILL_RULES, OFFERED_SPECIALIST_RULES } from './rules'
import { type Offered, SKILL_REFUSED, SPECIALIST_REFUSED } from './subjects'
import { readTypedFields } from './typed-fields'

/** Adds the Skill marketplace's own rules to a Skill's diagnostics, where it is a target. */
export function withSkillMarketplace(found: Diagnostic[], skill: Skill, { targets }: CheckContext): Diagnostic[] {
  const target = targets.find(isMarketplace)
  if (!target) return found
  const { tree, document } = skill
  const { block, source } = document
  const typed = block && readsFields(HOSTS[target], document) ? readTypedFields(document, block) : undefined
  const offered = { tree, mainFile: source.file, files: committedFilesOf(tree), refusal: SKILL_REFUSED }
  return merge(found, OFFERED_SKILL_RULES, { ...offered, document, typed }, target)
}

/** The same for the Specialist marketplace. */
export function withSpecialistMarketplace(
  found: Diagnostic[],
  specialist: Specialist,
  { targets }: CheckContext,
): Diagnostic[] {
  const target = targets.find(isMarketplace)
  if (!target) return found
  const { root } = specialist.tree
  const isSubmitted = baseName(root) === PACKAGE_FOLDER && statOrNothing(joinPath(parentOf(root), RELEASE_NAME))
  const content = (isSubmitted ? asSubmitted : asPacked)(specialist.tree)
  const offered = { ...content, mainFile: joinPath(root, PROFILE_NAME), refusal: SPECIALIST_REFUSED }
  return merge(found, OFFERED_SPECIALIST_RULES, { ...offered, specialist }, target)
}

/** In a checkout, the marketplace reads every file of the folder. */
function asSubmitted(tree: FileTree): Pick<Offered, 'tree' | 'files'> {
  const files = committedFilesOf(tree)
  return { files, tree: { ...tree, files: new Map([...tree.files, ...unpackedAmong(files, tree)]) } }
}

/** Elsewhere, a submission is made of the files that would be packed. */
function asPacked(tree: FileTree): Pick<Offered, 'tree' | 'files'> {
  const omitted = new Set(tree.omitted.map(({ path }) => path))
  return { tree, files: committedFilesOf(tree).filter(({ path }) => !isUnderAny(omitted, path)) }
}

const isUnderAny = (folders: ReadonlySet<string>, path: string): boolean =>
  path !== '' && (folders.has(path) || isUnderAny(folders, parentOf(path)))

function merge<Subject extends Offered>(
  found: Diagnostic[],
  rules: readonly Rule<Subject>[],
  subject: Subject,
  target: Target,
): Diagnostic[] {
  const own = runRules(rules, subject, subject.mainFile).map((each) => ({
    ...each,
    hosts: { [target]: each.severity },
  }))
  // A name that is refused needs no warning as well.
  const refused = new Set(own.flatMap(({ file, range }) => (range ? [] : file)))
  return [...found.filter(({ code, file }) => code !== unportableName.code || !refused.has(file)), ...own]
}
