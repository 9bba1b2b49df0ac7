import { listOf } from '../core/phrases'
import { maskSecrets } from '../core/secrets'
import { type FileTree, digestOf } from '../files/file-tree'
import { SETTINGS_NAME } from '../files/own-names'
import { baseName, isWithin, joinPath, parentOf } from '../files/paths'
import { unwritableIn } from '../files/windows-names'
import { additionsTo } from '../inspection/compare'
import type { Candidate } from '../judging/judgement'
import { writtenField } from '../open-science/skill-verdict'
import { importedName } from '../open-science/skill-name'
import { comparison, differences, importedDigest, installedFiles, isEdited, skillDigest } from './content'
import { exposedByReplacing, newlyIgnoredWarnings } from './ignore-changes'
import { type Incoming, filesToWrite } from './incoming'
import type { InstalledSpecialist, Library } from './library'
import type { Choice, SkillImport } from './library-types'
import { isVacant, skillHome } from './locations'
import { type Replacement, inTheWayWarnings, replacementOf, worthNaming } from './replace-files'
import { namesakeReason } from './skill-copies'

export interface PlannedSkill {
  row: SkillImport
  tree: FileTree
  /** Of the library, for the revision. */
  facts?: unknown
  /** Where it differs from an installed one. */
  replacement?: Replacement
  warnings?: string[]
}

interface Setting {
  library: Library
  incoming: Incoming
  choices: ReadonlyMap<string, Choice>
  /** The installed Specialist that is being imported again. Skills that it bundles are compared where they lie. */
  predecessor: InstalledSpecialist | undefined
}

/** A disposition for each Skill that arrives, alone, in a bundle or in a Specialist. */
export function planSkills(setting: Setting): PlannedSkill[] {
  const firstByName = new Map<string, PlannedSkill>()
  return setting.incoming.candidates
    .filter(({ report }) => report.kind === 'skill')
    .map((candidate) => {
      const planned = planSkill(candidate, setting)
      const { row, tree } = planned
      if (row.disposition === null) return planned
      const first = firstByName.get(row.name)
      if (!first) {
        firstByName.set(row.name, planned)
        return planned
      }
      const isCopy = digestOf(first.tree) === digestOf(tree)
      const reason = namesakeReason(row.path, first.row.path, isCopy ? 'is a copy of' : undefined)
      return { tree, row: { ...unplaced(candidate), disposition: isCopy ? 'reuse' : null, reason } }
    })
}

function unplaced({ report }: Candidate): SkillImport {
  return {
    path: report.path,
    name: importedName(maskSecrets(report.name ?? '')) ?? maskSecrets(baseName(report.path).replace(/!$/, '')),
    version: report.version === undefined ? null : maskSecrets(report.version),
    disposition: null,
    reason: '',
    choice: null,
    destination: null,
    installed: null,
    differences: [],
    newNeeds: [],
    newSignals: [],
    untouched: [],
    usedBy: [],
    changedSinceImport: null,
  }
}

function planSkill(candidate: Candidate, { library, incoming, choices, predecessor }: Setting): PlannedSkill {
  const { outcome, path } = candidate.report
  const [row, tree] = [unplaced(candidate), filesToWrite(candidate)]
  const { name } = row
  const staysOut = (reason: string): PlannedSkill => ({ tree, row: { ...row, reason }, facts: reason })
  if (outcome === 'refused' || outcome === 'dropped') {
    return staysOut(maskSecrets(candidate.reason ?? 'Open-Science would not import it.'))
  }
  if (library.builtIns.skills.has(name)) {
    const reason =
      'It is built in, so the library keeps no copy under any name. If it is another Skill, rename it first.'
    return { tree, row: { ...row, disposition: 'reuse', reason }, facts: 'built-in' }
  }
  const obstacle = incoming.obstacles.find(({ file }) => isWithin(path, file))?.message ?? unwritableIn(name, tree)
  if (obstacle) return staysOut(obstacle)

  const bundled = predecessor && library.bundledBy(predecessor).get(name)
  const [place, ...others] = bundled ? [bundled] : library.skillsNamed(name)
  if (place === undefined) {
    const destination = joinPath(library.root, skillHome(name))
    if (!isVacant(destination)) {
      return staysOut(
        library.settingsIn(parentOf(destination)).excludes(destination, true)
          ? `The folder ${skillHome(name)} is taken, and "exclude" in ${SETTINGS_NAME} hides it from the library. Change that setting first.`
          : `The folder ${skillHome(name)} holds something else. Move that first.`,
      )
    }
    const warnings = newlyIgnoredWarnings(library, tree, destination)
    return { tree, warnings, row: { ...row, disposition: 'install', reason: 'It is new.', destination } }
  }

  const installed = installedFiles(library, place, tree)
  const differing = differences(installed, tree)
  const recorded = importedDigest(library, name, bundled ? predecessor : undefined)
  const replacement = differing.length > 0 ? replacementOf(installed, tree) : undefined
  const choice = differing.length > 0 ? (choices.get(name) ?? null) : null
  const usedBy = (bundled ? [predecessor] : library.usersOf(name)).map((specialist) => maskSecrets(specialist.name))
  const where = library.relative(place)
  const elsewhere = others.map((other) => library.relative(other))
  return {
    tree,
    facts: [where, digestOf(installed), usedBy, recorded],
    replacement,
    warnings: [
      ...(others.length > 0
        ? [
            `"${name}" is compared with the Skill in ${where}. The library also has it in ${listOf(elsewhere)}, which stays as it is.`,
          ]
        : []),
      ...inTheWayWarnings(where, replacement),
      ...(choice === 'installed' ? [] : exposedByReplacing(library, installed, tree)),
    ],
    row: {
      ...row,
      disposition: differing.length === 0 ? 'reuse' : choice === 'incoming' ? 'replace' : 'conflict',
      reason: comparison(differing, where),
      choice,
      destination: place,
      installed: {
        path: place,
        version: maskSecrets(writtenField(installed, 'version')) || null,
        edited: recorded ? isEdited(library, place, recorded, skillDigest) : null,
      },
      differences: differing,
      ...(differing.length > 0 && additionsTo('skill', installed, tree)),
      untouched: worthNaming(replacement),
      changedSinceImport: recorded ? skillDigest(tree) !== recorded : null,
      usedBy,
    },
  }
}
