import { groupBy } from '../../core/group-by'
import { formatCount, listOf } from '../../core/phrases'
import { maskSecrets } from '../../core/secrets'
import type {
  DroppedSkill,
  ExportPlanSummary,
  ImportPlanSummary,
  Refused,
  RemovalPlanSummary,
  SkillImport,
  SpecialistImport,
  VersionOffer,
} from '../../library/library-types'
import { JSON_VERSION, colors, printable, showPath } from '../output'
import { needJson, signalJson, signalLines } from './inspection'
import { linesOfAlike, previewJson } from './preview'

const DIFFERENCES_SHOWN = 10

export const shownOrNull = (path: string | null): string | null => (path === null ? null : showPath(path))

const withPathShown = <Row extends { path: string | null }>(row: Row): Row => ({ ...row, path: shownOrNull(row.path) })

export const refusalJson = (refused: Refused | null): object =>
  refused ? { error: refused.message, refused: refused.cause } : {}

function dispositionJson(row: SkillImport | SpecialistImport): object {
  return {
    disposition: row.disposition,
    dispositionReason: row.reason,
    version: row.version,
    destination: shownOrNull(row.destination),
    installed: row.installed && withPathShown(row.installed),
    differences: row.differences.map(({ path, change }) => ({ path: maskSecrets(path), change })),
    untouched: row.untouched,
    newNeeds: row.newNeeds.map(needJson),
    newSignals: row.newSignals.map(signalJson),
    ...('usedBy' in row
      ? { choice: row.choice, usedBy: row.usedBy, changedSinceImport: row.changedSinceImport }
      : { droppedSkills: row.droppedSkills.map(withPathShown) }),
  }
}

export function importJson(plan: ImportPlanSummary, detail: { files?: boolean } = {}): object {
  const { preview, specialist, skills, revision, installable, undecided, needsOverwrite, warnings, refusal } = plan
  const rows = new Map([...(specialist ? [specialist] : []), ...skills].map((row) => [row.path, row]))
  const report = previewJson(preview, detail) as { packages: object[] }
  const packages = preview.packages.map(({ path }, index) => {
    const row = rows.get(path)
    return { ...report.packages[index], ...(row && dispositionJson(row)) }
  })
  return { ...report, packages, installable, revision, undecided, needsOverwrite, warnings, refusal }
}

export function exportJson(plan: ExportPlanSummary): object {
  const { preview, specialist, skills, library, revision, fileName, warnings, refusal } = plan
  return {
    ...previewJson(preview),
    library: showPath(library),
    specialist: withPathShown(specialist),
    skills: skills.map(withPathShown),
    revision,
    fileName,
    warnings,
    cautions: preview.cautions,
    suggestedVersion: plan.suggestedVersion,
    versionOffers: plan.versionOffers,
    refusal,
  }
}

export function removalJson({ specialist, skills, library, revision, warnings, refusal }: RemovalPlanSummary): object {
  return {
    version: JSON_VERSION,
    packages: [],
    diagnostics: [],
    library: showPath(library),
    specialist: withPathShown(specialist),
    skills: skills.map((skill) => ({ ...withPathShown(skill), movesTo: shownOrNull(skill.movesTo) })),
    revision,
    warnings,
    refusal,
  }
}

type Paint = (text: string) => string

export const row = (label: string, paint: Paint, name: string, detail: string): string =>
  `  ${paint(label.padEnd(9))} ${printable(name)}${colors.dim(printable(detail && `: ${detail}`))}`

const below = (text: string, paint: Paint = colors.dim): string => `            ${paint(printable(text))}`

export const warningLines = (warnings: readonly string[]): string[] =>
  warnings.map((warning) => `${colors.yellow('warning:')} ${printable(warning)}`)

export const refusalLine = (message: string): string => colors.red(printable(message))

export const revisionLine = (revision: string): string => `Revision: ${revision}`

export const backupLines = (backup: string | null, verb: string): string[] =>
  backup === null ? [] : [`What was ${verb} is in ${printable(showPath(backup))}.`]

function differenceLines(differences: readonly { path: string; change: string }[]): string[] {
  const rest = differences.length - DIFFERENCES_SHOWN
  return [
    ...differences
      .slice(0, DIFFERENCES_SHOWN)
      .map(({ change, path }) => below(`${change.padEnd(7)} ${maskSecrets(path)}`)),
    ...(rest > 0 ? [below(`… and ${formatCount(rest)} more`)] : []),
  ]
}

export function dispositionLines(found: SkillImport | SpecialistImport): string[] {
  const { disposition, name, reason, version, installed, differences, untouched } = found
  const isKept = 'choice' in found && found.choice === 'installed'
  const label = isKept ? 'keep' : (disposition ?? 'left out')
  const paint =
    label === 'conflict' || label === 'left out' ? colors.red : label === 'replace' ? colors.yellow : colors.green
  const line = row(label, paint, 'id' in found ? `${name} (Specialist)` : name, reason)
  if (!installed || differences.length === 0) return [line]
  const users = 'usedBy' in found ? found.usedBy : []
  const facts = [
    (version ?? installed.version) !== null &&
      `installed ${installed.version ?? 'with no version'}, incoming ${version ?? 'with none'}`,
    installed.edited === false && 'not edited since its import',
    installed.edited &&
      'changedSinceImport' in found &&
      found.changedSinceImport === false &&
      'the incoming one has nothing new',
    users.length > 0 && `used by ${listOf(users)}`,
  ].filter((fact) => typeof fact === 'string')
  return [
    line,
    ...(installed.edited ? [below('You have edited it since its import.', colors.yellow)] : []),
    ...(facts.length > 0 ? [below(facts.join('; '))] : []),
    ...(found.newNeeds.length > 0
      ? [below(`It now also needs ${listOf(found.newNeeds.map((need) => need.name))}.`)]
      : []),
    ...signalLines(found.newSignals).map((line) => below('') + line),
    ...differenceLines([...differences, ...untouched.map((path) => ({ path, change: 'stays' }))]),
  ]
}

export function droppedLine({ name, relation, path, edited }: DroppedSkill): string {
  const place = path === null ? '' : ` It stays in ${showPath(path)}${edited ? ', with your edits' : ''}.`
  const attached =
    relation === 'bundled' ? ' The Specialist will still include it until you move it out of that folder.' : ''
  return row('dropped', colors.yellow, name, `The new version no longer has it.${place}${attached}`)
}

export function importLines({ library, preview, specialist, skills, warnings }: ImportPlanSummary): string[] {
  const causes = new Map(preview.candidates.map(({ path, cause }) => [path, cause]))
  const alike = groupBy(skills, (skill) => (skill.disposition === null && causes.get(skill.path)) || skill)
  const rows = [
    ...(specialist ? dispositionLines(specialist) : []),
    ...[...alike.values()].flatMap((rows) =>
      linesOfAlike(rows, dispositionLines, (more) => below(`${more} See them with: --format json`)),
    ),
    ...(specialist?.droppedSkills.map(droppedLine) ?? []),
  ]
  const heading = colors.bold(`In the library ${printable(showPath(library))}`)
  return [...(rows.length > 0 ? [heading, ...rows, ''] : []), ...warningLines(warnings)]
}

/** The flags that would answer what is still open. */
export function adviceLines({ undecided, needsOverwrite, refusal }: ImportPlanSummary): string[] {
  if (refusal !== null) return []
  return [
    ...(needsOverwrite ? ['To overwrite the Specialist, add --overwrite.'] : []),
    ...undecided.map((name) => `To decide on ${name}, add --choose ${name}=installed or --choose ${name}=incoming.`),
  ]
}

const titleOf = ({ name, version }: ExportPlanSummary['specialist']): string =>
  colors.bold(printable(`${name} ${version ?? ''}`.trim()))

export const offersText = (offers: readonly VersionOffer[]): string =>
  listOf(
    offers.map(({ step, version }) => `${version} (${step})`),
    'or',
  )

export function exportLines({ specialist, skills, warnings, versionOffers }: ExportPlanSummary): string[] {
  return [
    titleOf(specialist),
    ...skills.map(({ name, relation, path, included }) =>
      row(
        included ? 'include' : 'reference',
        included ? colors.green : colors.dim,
        name,
        shownOrNull(path) ?? relation,
      ),
    ),
    '',
    ...warningLines(warnings),
    ...(versionOffers.length > 0 ? [`To raise the version, add --set-version ${offersText(versionOffers)}.`] : []),
  ]
}

export function removalLines({ specialist, skills, warnings }: RemovalPlanSummary): string[] {
  return [
    `${titleOf(specialist)} in ${printable(showPath(specialist.path))}`,
    ...skills.map(({ name, path, chosen, keptBecause, movesTo }) => {
      const moves = movesTo === null ? '' : `, and moves to ${showPath(movesTo)}`
      if (keptBecause !== null) return row('protected', chosen ? colors.red : colors.dim, name, keptBecause + moves)
      if (chosen) return row('remove', colors.yellow, name, showPath(path ?? ''))
      return row('keep', colors.green, name, `it was not chosen with --skills${moves}`)
    }),
    '',
    ...warningLines(warnings),
  ]
}
