import { UsageError } from '../core/errors'
import { plural } from '../core/phrases'
import { baseName, joinPath, toEnginePath, withinAny } from '../files/paths'
import { nameTaken } from '../judging/rules/name-taken'
import { importPackages, previewImport } from '../library/import'
import type { Choice, Expectation, ImportOutcome, ImportRequest } from '../library/library-types'
import { nameBuiltIn } from '../skill/rules/name-built-in'
import { isReadableFolder } from '../workspace/check'
import { isMarkerName } from '../workspace/discovery'
import { colors, print, printJson, showPath } from './output'
import {
  adviceLines,
  backupLines,
  dispositionLines,
  droppedLine,
  importJson,
  importLines,
  refusalJson,
  refusalLine,
  shownOrNull,
  warningLines,
} from './reports/library'
import { leftOutLines } from './reports/preview'
import { diagnosticLines } from './reports/text'
import { ask, confirm, isInteractive, withProgress } from './terminal'

export interface ImportOptions extends Expectation {
  into: string
  choose?: Record<string, Choice>
  overwrite?: boolean
  format: string
}

export async function runImport(file: string, options: ImportOptions): Promise<void> {
  const { into: library, choose: choices, overwrite, expect, format } = options
  const name = baseName(toEnginePath(file))
  if (!isReadableFolder(file) && !isMarkerName(name) && /\.(json[c5]?|toml|code-workspace)$/i.test(name)) {
    if (choices || expect !== undefined) throw new UsageError('--choose and --expect are for an archive.')
    return (await import('./run-import-connectors')).runImportConnectors(file, options)
  }
  const given = { path: file, library, choices, overwrite, expect }
  const request = isInteractive() && format !== 'json' ? await withAnswers(given) : given
  const outcome = await withProgress((control) => importPackages(request, control))
  const { refused, backup, written, installable } = outcome
  process.exitCode = !refused && installable ? 0 : 1
  if (format !== 'json') return print(...outcomeLines(outcome))
  printJson({
    ...importJson(outcome),
    written: written.map(showPath),
    backup: shownOrNull(backup),
    ...refusalJson(refused),
  })
}

/** Asks what the flags left open. The answers hold only for the revision that was shown. */
async function withAnswers(request: ImportRequest & Expectation): Promise<ImportRequest & Expectation> {
  const plan = await withProgress((control) => previewImport(request, control))
  const answered = { ...request, expect: request.expect ?? plan.revision }
  if (plan.refusal !== null || answered.expect !== plan.revision) return answered
  if (plan.specialist && plan.needsOverwrite) {
    print(
      ...dispositionLines(plan.specialist),
      ...plan.specialist.droppedSkills.map(droppedLine),
      ...warningLines(plan.warnings),
    )
    answered.overwrite = await confirm('Overwrite the installed Specialist?')
    if (!answered.overwrite) return answered
  }
  for (const skill of plan.skills.filter(({ name, disposition }) => disposition && plan.undecided.includes(name))) {
    print(...dispositionLines(skill))
    const choice = await ask(`Which ${skill.name} do you want to keep? Type installed or incoming:`)
    if (choice !== 'installed' && choice !== 'incoming') break
    answered.choices = { ...answered.choices, [skill.name]: choice }
  }
  return answered
}

/** The app adds a number to a name that is taken. A library does not, and the Skill's row says what it does. */
const OF_NUMBERING = [nameBuiltIn.code, nameTaken.code]

function outcomeLines(outcome: ImportOutcome): string[] {
  const { preview, refused, skills, written, backup } = outcome
  // The warnings name what lies beside the packages.
  const isInPackage = withinAny(preview.packages.map(({ path }) => path))
  const leftOut = preview.leftOut.filter(({ path }) => isInPackage(joinPath(preview.root, path)))
  const plan = [
    ...diagnosticLines(
      preview.diagnostics.filter(({ severity, code }) => severity !== 'info' && !OF_NUMBERING.includes(code)),
    ),
    ...leftOutLines({ ...preview, leftOut }),
    ...importLines(outcome),
  ]
  if (refused)
    return [...plan, refusalLine(refused.message), ...(refused.cause === 'stale' ? [] : adviceLines(outcome))]
  const lost = skills.filter(({ disposition }) => disposition === null).length
  return [
    ...plan,
    written.length > 0
      ? `${colors.green('Imported')} ${plural(written.length, 'package')}.`
      : 'No package was written.',
    ...(lost > 0 ? [refusalLine(`${plural(lost, 'Skill')} could not be imported.`)] : []),
    ...backupLines(backup, 'replaced'),
  ]
}
