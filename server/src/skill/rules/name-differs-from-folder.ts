import type { Fix } from '../../core/diagnostic'
import { quote } from '../../core/phrases'
import { statOrNothing } from '../../files/disk-file'
import { caseBlindKey, joinPath, parentOf } from '../../files/paths'
import { skillWith, skillWithFields } from '../../files/rules/examples'
import { entryFor, fieldOf } from '../../open-science/skill-document'
import { isUsableName, nameProblem } from '../../open-science/skill-name'
import { fixWith, setName } from '../edits'
import { type SkillRule, concernOf, placeOf } from '../subject'

export const nameDiffersFromFolder: SkillRule = {
  code: 'skill/name-differs-from-folder',
  severity: 'warning',
  summary: "The name is not the folder's name",
  why: 'Open-Science installs a Skill under the name in its file, which may surprise someone who knows it by its folder. If the Skill is inside a Specialist, the app drops it. Several other hosts refuse it. If your names differ on purpose, turn this rule off.',
  example: {
    bad: skillWithFields('name: table-check\ndescription: Audits a table before it is analysed.'),
    good: skillWith(),
  },
  *check(skill) {
    const { document, readers, folderName, tree, placement } = skill
    const entry = entryFor(document, 'name')
    const name = fieldOf(document, 'name')?.trim()
    if (!entry || !name || folderName === null || name.normalize('NFKC') === folderName.normalize('NFKC')) return
    // A name that is reported as invalid has to change anyway.
    const accepting = readers.filter((host) =>
      host.judgedByModel ? isUsableName(name) : !host.names?.some(({ forbidden }) => forbidden.test(name)),
    )
    const concern = concernOf(accepting, 'nameDiffersFromFolder')
    if (!concern) return
    const to = joinPath(parentOf(tree.root), name)
    const canMove =
      tree.onDisk && isUsableName(name) && (caseBlindKey(name) === caseBlindKey(folderName) || !statOrNothing(to))
    const move: Fix = {
      title: `Rename the folder to "${name}"`,
      safety: 'manual',
      action: { kind: 'move', file: tree.root, to },
    }
    const problem = placement === 'bundled' ? nameProblem(folderName) : undefined
    yield {
      at: placeOf(document, entry),
      hosts: concern.hosts,
      message: `The name ${quote(name)} differs from the folder ${quote(folderName)}, so ${concern.effect}. ${problem ? `Rename the folder. ${problem}` : 'Change one of the two.'}`,
      fixes: [
        ...(isUsableName(folderName)
          ? fixWith(`Set the name to "${folderName}"`, 'manual', setName(document, folderName))
          : []),
        ...(canMove ? [move] : []),
      ],
    }
  },
}
