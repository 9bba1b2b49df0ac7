import { listOf, quote, quotePaths } from '../core/phrases'
import { type FileTree, digestOf, subtree } from '../files/file-tree'
import { relativePath } from '../files/paths'
import { type Destination, withoutOwnArchives } from '../judging/own-archives'
import { MANIFEST_NAME, PROFILE_NAME } from '../open-science/specialist-files'
import { packedArchives } from '../shipping/cautions'
import { type Packages, offerLicence } from '../shipping/licence-offer'
import type { PlannedArchive } from '../shipping/pack'
import { refusalToWrite } from '../shipping/refusal'
import { skillDigest, specialistDigest } from './content'
import { gather, withListed, withVersion, withoutSkills } from './export-files'
import { chooseSkills, earlierUnderVersion, exportRecordOf, lastExport, unraisedWarning } from './export-records'
import { judgeGathered } from './judge-gathered'
import type { Library, LibraryOptions } from './library'
import type { ExportPlanSummary, ExportRequest, SkillExport, SkillRelation } from './library-types'
import type { ExportRecord } from './lock-file'
import { revisionOf } from './revision'
import { refuseStrangers, skillsOf, summaryOf } from './specialist-skills'
import { higherVersions, raisedVersion } from './versions'

export interface ExportPlan {
  summary: ExportPlanSummary
  archive: PlannedArchive | undefined
  /** For the lock file, once the archive is written. */
  record: ExportRecord | undefined
  /** With the new version, where one was asked for. */
  manifest?: Buffer
  isCurrent(revision: string): boolean
}

/** The rest of a revision stands for the choice of Skills, which counts only where the export does not name them. */
const CONTENT_DIGITS = 16

/** Says what would be written, and writes nothing. */
export async function planExport(
  library: Library,
  request: ExportRequest,
  options: LibraryOptions & Destination,
): Promise<ExportPlan> {
  const specialist = library.specialistAt(request.path)
  const last = lastExport(library, specialist)
  const related = skillsOf(library, specialist, last?.from)
  refuseStrangers(request.skills ?? [], related)
  const skills = chooseSkills(library, specialist, related, request.skills)
  const whole = withoutOwnArchives(library.select(specialist.path), 'specialist', options)
  // An included Skill is seen as a part of its Specialist, whose ignore files and links reach into it.
  const filesAt = (path: string, relation: SkillRelation): FileTree =>
    relation === 'bundled'
      ? withoutOwnArchives(subtree(whole, relativePath(whole.root, path)), 'skill')
      : library.filesOf(path, { output: options.output })
  const trees = new Map(
    skills.flatMap(({ name, path, relation }) => (path === null ? [] : [[name, filesAt(path, relation)] as const])),
  )
  const included = new Map([...trees].filter(([name]) => skills.some((skill) => skill.name === name && skill.included)))

  const saved = withoutSkills(whole, [...library.bundledBy(specialist).keys()])
  const raised = request.version === undefined ? undefined : raisedVersion(specialist.version, request.version)
  const manifest = raised === undefined ? undefined : withVersion(saved, raised)
  const unlisted = related.flatMap(({ name, relation }) =>
    relation === 'missing' || included.has(name) || specialist.skills.includes(name) ? [] : name,
  )
  const licence = offerLicence<Packages>({ roots: [saved.root], treeOf: () => saved }, !!request.addLicence)
  const licensed = licence.sources.treeOf(saved.root)
  const tree = gather(licensed, included, { [MANIFEST_NAME]: manifest, [PROFILE_NAME]: withListed(saved, unlisted) })
  const { preview, fileName, archives } = await judgeGathered(library, tree, included, options)
  preview.cautions.push(...licence.cautions())

  const version = raised ?? specialist.version
  const content = {
    path: library.relative(specialist.path),
    version,
    digest: specialistDigest(licensed),
    skills: Object.fromEntries([...included].map(([name, files]) => [name, skillDigest(files)])),
  }
  const isUnraised = earlierUnderVersion(library, specialist, content) !== undefined
  const versionOffers = isUnraised ? higherVersions(version) : []
  const contentRevision = (some: ReadonlyMap<string, FileTree>): string =>
    revisionOf(
      'export',
      digestOf(saved),
      related.map(({ name, relation }) => [name, relation]),
      [...some].map(([name, files]) => [name, digestOf(files)]),
    ).slice(0, CONTENT_DIGITS)
  const revision =
    contentRevision(request.skills ? included : trees) + revisionOf([...included.keys()]).slice(CONTENT_DIGITS)
  const absent = skills.find(({ name, relation }) => relation === 'missing' && request.skills?.includes(name))
  const refusal = absent
    ? `Nothing was written: ${quote(absent.name)} is not in the library, so it cannot be included.`
    : refusalToWrite(preview)
  if (refusal === null) preview.cautions.push(...packedArchives(archives, fileName))
  return {
    archive: archives[0],
    record: exportRecordOf(library, specialist, skills, content),
    manifest,
    isCurrent: (expected) =>
      request.skills && expected.length === revision.length
        ? [included, trees].some((some) => expected.slice(0, CONTENT_DIGITS) === contentRevision(some))
        : expected === revision,
    summary: {
      specialist: summaryOf({ ...specialist, version }),
      library: library.root,
      revision,
      skills,
      preview,
      fileName,
      warnings: [
        ...library.warnings,
        ...warningsAbout(library, skills, last),
        ...(isUnraised ? [unraisedWarning(version)] : []),
      ],
      suggestedVersion: versionOffers[0]?.version ?? null,
      versionOffers,
      refusal: library.settingsFault([saved, ...included.values()].map(({ root }) => root)) ?? refusal,
    },
  }
}

function warningsAbout(library: Library, skills: readonly SkillExport[], last: ExportRecord | undefined): string[] {
  const left = skills.flatMap(({ name, relation, included }) =>
    included || relation === 'built-in' ? [] : quote(name),
  )
  const gone = skills.flatMap(({ name, relation }) =>
    relation === 'missing' && Object.hasOwn(last?.skills ?? {}, name) ? quote(name) : [],
  )
  const doubled = skills.filter(
    ({ name, relation, included }) => included && relation !== 'bundled' && library.skillsNamed(name).length > 1,
  )
  return [
    ...(gone.length > 0
      ? [`An earlier export held ${listOf(gone)}, but the library has no such Skill now. Was it renamed or moved?`]
      : []),
    ...(left.length > 0 ? [`The receiver must already have ${listOf(left)}, which the archive does not hold.`] : []),
    ...doubled.map(({ name, path }) => {
      const others = library.skillsNamed(name).flatMap((other) => (other === path ? [] : library.relative(other)))
      return `The library has "${name}" more than once. The one in ${library.relative(path ?? '')} is taken, and not ${quotePaths(others)}. To choose, add the unwanted folder to "exclude" in skillwright.json.`
    }),
  ]
}
