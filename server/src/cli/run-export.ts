import { UsageError, messageOf } from '../core/errors'
import { formatSize, quotePath } from '../core/phrases'
import { baseName, isWithin, parentOf, toEnginePath } from '../files/paths'
import { archivePathOf, exportSpecialist, previewExport } from '../library/export'
import { homeLibraryOf } from '../library/home-library'
import type {
  Expectation,
  ExportOutcome,
  ExportPlanSummary,
  ExportRequest,
  ExportTarget,
} from '../library/library-types'
import { isOccupied } from '../library/locations'
import { raisedVersion } from '../library/versions'
import { unknownSkill } from '../specialist/rules/unknown-skill'
import { isReadableFolder } from '../workspace/check'
import { isMarkerName } from '../workspace/discovery'
import { colors, note, print, printJson, printable, showPath } from './output'
import { exportJson, exportLines, offersText, refusalJson, refusalLine, revisionLine } from './reports/library'
import { cautionLines, leftOutLines } from './reports/preview'
import { diagnosticLines } from './reports/text'
import type { ExportConnectorOptions } from './run-export-connector'
import { ask, confirm, isInteractive, withProgress } from './terminal'

export interface ExportOptions extends ExportConnectorOptions, Expectation {
  library?: string
  skills?: string[]
  setVersion?: string
  addLicense?: boolean
  dryRun?: boolean
}

type Request = ExportRequest & ExportTarget & Expectation

export async function runExport(path: string, options: ExportOptions): Promise<void> {
  const { library, skills, setVersion, addLicense, expect, dryRun, client, merge, output, force, format } = options
  if (!isReadableFolder(path) && !isMarkerName(baseName(toEnginePath(path)))) {
    if ([library, skills, setVersion, addLicense, expect, dryRun].some((flag) => flag !== undefined)) {
      throw new UsageError(
        "--library, --skills, --set-version, --add-license, --expect and --dry-run are for a Specialist's folder.",
      )
    }
    return (await import('./run-export-connector')).runExportConnector(path, options)
  }
  if (client !== undefined || merge) throw new UsageError('--client and --merge are for a Connector template.')

  const given: Request = {
    path,
    library: library ?? defaultLibrary(path, skills !== undefined),
    skills,
    version: setVersion,
    addLicence: addLicense,
    expect,
    output,
    replace: force,
  }
  const request = !dryRun && isInteractive() && format !== 'json' ? await withAnswers(given) : given
  const outcome = await withProgress((control) => exportSpecialist({ ...request, dryRun }, control))
  const { refused, written } = outcome
  process.exitCode = refused ? 1 : 0
  if (format !== 'json') return print(...outcomeLines(outcome))
  const archives = written ? [{ ...written, path: showPath(written.path) }] : []
  printJson({ ...exportJson(outcome), archives, ...refusalJson(refused) })
}

/** Only the Specialist's own library knows which Skills go with it. From any other folder, the archive would lack them. */
function defaultLibrary(given: string, areSkillsNamed: boolean): string {
  const [path, working] = [toEnginePath(given), toEnginePath('.')]
  const home = homeLibraryOf(isReadableFolder(given) ? path : parentOf(path), working)
  // Skills that are named may lie anywhere under the working folder.
  if (home === working || (areSkillsNamed && !isWithin(home, working))) return '.'
  note(`Using the library in ${quotePath(showPath(home))}, which holds this Specialist. To use another, add --library.`)
  return home
}

async function withAnswers(request: Request): Promise<Request> {
  let plan = await withProgress((control) => previewExport(request, control))
  const answered = { ...request, expect: request.expect ?? plan.revision }
  if (plan.refusal !== null) return answered
  answered.version ??= await askForVersion(plan)
  if (answered.version !== request.version) {
    plan = await withProgress((control) => previewExport(answered, control))
  }
  const archive = archivePathOf(request, plan.fileName)
  answered.replace ||= isOccupied(archive) && (await confirm(`${showPath(archive)} already exists. Replace?`))
  return answered
}

async function askForVersion({ specialist, versionOffers }: ExportPlanSummary): Promise<string | undefined> {
  if (versionOffers.length === 0) return undefined
  note(`The content or the choice of Skills has changed, but the version is still ${specialist.version}.`)
  note(`The next version is ${offersText(versionOffers)}.`)
  for (;;) {
    const answer = await ask(`Type patch, minor, major or a version, or press Enter to keep ${specialist.version}:`)
    if (!answer) return undefined
    try {
      return raisedVersion(specialist.version, answer)
    } catch (error) {
      note(messageOf(error))
    }
  }
}

function outcomeLines(outcome: ExportOutcome): string[] {
  const { preview, refused, written, revision } = outcome
  // The warnings of the export name the Skills that stay behind, all in one line.
  const shown = preview.diagnostics.filter(({ severity, code }) => severity !== 'info' && code !== unknownSkill.code)
  const cautions = preview.cautions.filter(({ kind }) => kind !== 'skills-not-bundled')
  const plan = [...diagnosticLines(shown), ...leftOutLines(preview), ...exportLines(outcome), ...cautionLines(cautions)]
  if (refused)
    return [...plan, refusalLine(refused.message + (refused.cause === 'exists' ? ' Add --force to replace it.' : ''))]
  if (!written) return [...plan, revisionLine(revision)]
  return [
    ...plan,
    `${colors.green('Wrote')} ${colors.bold(printable(showPath(written.path)))} (${formatSize(written.size)})`,
  ]
}
