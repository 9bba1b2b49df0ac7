import { setImmediate } from 'node:timers/promises'
import { type Diagnostic, compareDiagnostics } from '../core/diagnostic'
import { Refusal } from '../core/errors'
import { blockersOf } from '../core/gate'
import type { CheckResult } from '../core/package'
import { isLost } from '../core/summary'
import type { Host } from '../core/target'
import type { TaskControl } from '../core/task'
import { baseName, isWithin } from '../files/paths'
import type { Judgement } from '../judging/judgement'
import { hostShape } from '../judging/rules/host-shape'
import { isArchiveName } from '../open-science/listing'
import { importedName } from '../open-science/skill-name'
import { writtenField } from '../open-science/skill-verdict'
import { examine } from '../shipping/examine'
import { pack } from '../shipping/pack'
import type { Sources } from '../shipping/sources'
import { type Viewpoint, toPreview } from '../shipping/to-preview'
import { location } from '../skill/rules/location'
import { isReadableFolder } from '../workspace/check'
import { filesToWrite } from './incoming'
import type { LibraryOptions } from './library'
import { type OutgoingSkill, faultText, findSkills, specialistWarnings, withDistinctNames } from './skill-copies'

export interface CheckedSkills extends CheckResult {
  skills: OutgoingSkill[]
  warnings: string[]
}

type Part = Omit<CheckedSkills, 'warnings'>

/** These are about where a Skill lies and how it is zipped, and installing changes both. */
const isAboutTheWay = ({ code }: Diagnostic): boolean => code === location.code || code === hostShape.code

/** Checks Skills for one host. Each folder is judged as if it were packed alone, since no bundle is made. */
export async function checkForHost(
  paths: readonly string[],
  host: Host,
  given: LibraryOptions,
): Promise<CheckedSkills> {
  const options = { ...given, targets: [host.target] }
  const archives = paths.filter((path) => !isReadableFolder(path) && isArchiveName(path))
  const folders = paths.filter((path) => !archives.includes(path))
  const sources = folders.length > 0 ? findSkills(folders, options) : undefined
  const parts = sources ? await eachAlone(sources, host, options) : []
  for (const archive of archives) {
    const { judgement, viewpoint } = await examine([archive], options)
    parts.push(skillsIn(judgement, viewpoint, host))
  }
  return {
    skills: withDistinctNames(parts.flatMap(({ skills }) => skills)),
    packages: parts.flatMap(({ packages }) => packages),
    // A fault of the settings comes back with each Skill.
    diagnostics: parts
      .flatMap(({ diagnostics }) => diagnostics)
      .sort(compareDiagnostics)
      .filter(
        (diagnostic, index, all) => index === 0 || compareDiagnostics(diagnostic, all[index - 1] ?? diagnostic) !== 0,
      ),
    warnings: sources ? specialistWarnings(sources) : [],
  }
}

async function eachAlone(sources: Sources, host: Host, { onProgress, signal }: TaskControl): Promise<Part[]> {
  const { roots, settingsOf } = sources
  const parts: Part[] = []
  for (const path of roots) {
    const { judgement, archives } = await pack({ ...sources, folder: path, roots: [path], leftOut: [] }, {})
    const viewpoint: Viewpoint = { path, source: 'folder', targets: [host.target], settingsOf }
    parts.push(skillsIn(judgement, viewpoint, host, archives[0]?.holds[0]))
    onProgress?.({ label: 'Checking', done: parts.length, total: roots.length })
    await setImmediate()
    signal?.throwIfAborted()
  }
  return parts
}

function skillsIn(judgement: Judgement, viewpoint: Viewpoint, host: Host, folderName?: string): Part {
  // It is marked on the archive, but keeps out only the Skills that come too late.
  const overflow = judgement.candidates.find(({ report }) => report.cause === 'too-many-skills')?.explanation
  const preview = toPreview(
    { ...judgement, diagnostics: judgement.diagnostics.filter((each) => each !== overflow && !isAboutTheWay(each)) },
    viewpoint,
  )
  const { packages, diagnostics, candidates: rows } = preview
  const blockers = blockersOf(diagnostics, 'send')
  if (preview.shape === 'none') throw new Refusal(faultText(viewpoint.path, blockers) ?? preview.summary)
  if (preview.shape === 'specialist') {
    throw new Refusal(`${baseName(viewpoint.path)} holds a Specialist, which only Open-Science's own import takes.`)
  }
  // A file that lies beside the Skills is not installed, so its fault stops none of them.
  const blockersAt = (path: string): Diagnostic[] => [
    ...blockers.filter(({ file }) => isWithin(path, file)),
    ...blockers.filter(({ file }) => isWithin(`${file}!`, path) || !isWithin(preview.root, file)),
  ]
  const skills = judgement.candidates.map((candidate, index): OutgoingSkill => {
    const { path, installsAs } = candidate.report
    const tree = { ...filesToWrite(candidate), root: path }
    const name =
      folderName ??
      importedName(candidate.report.name ?? writtenField(tree, 'name')) ??
      baseName(path).replace(/!$/, '')
    const row = rows[index]
    // In a folder the app renames nothing, so it would hide a Skill that an import renames.
    const isHidden = host.judgedByModel && installsAs !== null && installsAs !== name
    const fault =
      faultText(path, blockersAt(path)) ??
      (row && isLost(row) ? (row.reason ?? preview.summary) : undefined) ??
      (isHidden
        ? `The name "${name}" is taken in ${host.label}, which would not show this Skill. Rename it.`
        : undefined) ??
      (host.reservedFolders?.includes(name)
        ? `${host.label} reserves the name "${name}". Rename the Skill.`
        : undefined)
    return { name, tree, fault }
  })
  return { skills, packages, diagnostics }
}
