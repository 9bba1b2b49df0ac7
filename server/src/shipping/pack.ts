import { Pacer } from '../archive/pacer'
import type { ZipContent } from '../archive/zip-size'
import { type Limit, highestUse } from '../core/budget'
import { compareText, wholeFile } from '../core/diagnostic'
import { diagnose } from '../core/rule'
import { isJudgedByModel } from '../core/target'
import { type TaskControl, finish } from '../core/task'
import { type FileTree, type TreeFault, explainOmission, treeOf } from '../files/file-tree'
import { baseName, joinPath, relativePath } from '../files/paths'
import { extensionFor, withHostShapes } from '../judging/host-shape'
import { judging } from '../judging/judge'
import type { Judgement, LeftOut } from '../judging/judgement'
import { type Destination, withoutOwnArchives } from '../judging/own-archives'
import { planListing } from '../judging/planned-listing'
import { noSkill } from '../judging/rules/no-skill'
import type { Candidate } from '../open-science/candidate'
import { githubRequests } from '../open-science/github'
import { InstalledNames, copyOf } from '../open-science/installed-names'
import { type Release, releaseWith } from '../open-science/release'
import { documentPathIn } from '../open-science/skill-verdict'
import { forecastSkills } from '../open-science/skills'
import { forecastSpecialist } from '../open-science/specialist'
import { specialistArchiveName } from '../specialist/archive-name'
import { readSpecialist } from '../specialist/specialist'
import { unreadable } from '../workspace/load-package'
import { type Layout, type LayoutOptions, type Part, layingOut } from './lay-out'
import { refuseToReplaceOwnFile } from './outputs'
import { type Sources, whereSought } from './sources'

export interface PlannedArchive {
  /** The names of the packages in it. */
  holds: string[]
  content: ZipContent
  /** The app's limit on the archive as a file. */
  limit?: Limit
  /** For an archive of Skills, the ending that its hosts want. */
  extension?: string
}

/** What goes into the archives of some sources, and what the app will make of them. */
export interface Packing {
  judgement: Judgement
  fileName: string
  archives: PlannedArchive[]
}

export type PackingOptions = LayoutOptions & TaskControl

/** Plans the listings of some sources, and asks the model about them. It writes nothing. */
export async function pack(
  sources: Sources,
  options: PackingOptions,
  release: Release = releaseWith(sources.context.builtIns),
): Promise<Packing> {
  if (options.output !== undefined) refuseToReplaceOwnFile(options.output)
  const packing =
    sources.kind === 'specialist'
      ? packSpecialist(sources, options, release)
      : await packSkills(sources, options, release)
  const { candidates, diagnostics, leftOut } = packing.judgement
  const trees = candidates.flatMap(({ report, tree }) => (report.owner === undefined ? tree() : []))
  const judgement = {
    ...packing.judgement,
    diagnostics: [...diagnostics, ...sources.diagnostics],
    leftOut: [...leftOut, ...trees.flatMap((tree) => leftOutOf(tree, sources.folder)), ...sources.leftOut],
  }
  return { ...packing, judgement }
}

/** A Specialist's archive has no wrapper folder. */
function packSpecialist({ folder, context, ...sources }: Sources, destination: Destination, release: Release): Packing {
  const tree = withoutOwnArchives(sources.treeOf(folder), 'specialist', destination)
  const listing = planListing(folder, new Map([['', tree]]))
  const forecast = forecastSpecialist(listing, '', release)
  const holds = forecast.candidates.flatMap(({ installsAs }) => installsAs ?? [])
  return {
    judgement: finish(judging(forecast, context)),
    fileName: specialistArchiveName(readSpecialist(tree)),
    archives: [{ holds, content: listing.content, limit: release.limits.specialist.archiveSize }],
  }
}

async function packSkills(sources: Sources, options: PackingOptions, release: Release): Promise<Packing> {
  const { folder, roots, context } = sources
  const pacer = new Pacer(options)
  const layout = await pacer.run('Reading', roots.length, layingOut(sources, release, options))
  const stem = (roots.length === 1 && layout.parts[0]?.holds[0]) || baseName(folder) || 'skills'
  const archives: PlannedArchive[] = []
  const judgements: Judgement[] = []
  const namesInApp = new InstalledNames()

  function* judgingParts(): Generator<void, void> {
    for (const part of layout.parts) {
      const { holds, trees, targets } = part
      const isModelled = targets.some(isJudgedByModel)
      const listing = planListing(folder, trees)
      const [only, another] = trees.values()
      const { builtIns } = only && options.each ? sources.settingsOf(only.root) : release
      const forecast = forecastSkills(listing, { ...release, builtIns }, isModelled ? namesInApp : undefined)
      const extension = extensionFor(targets)
      const shape = {
        path: only && !another ? only.root : folder,
        fileName: options.output ?? stem + extension,
        entries: listing.entries,
        candidates: [...forecast.candidates],
        isPlanned: true,
      }
      forecast.candidates.push(...copiesIn(part, forecast.candidates))
      if (isModelled) forecast.budgets.push(...[...trees.values()].map(githubRequests))
      // The app's budgets would otherwise show the use of a Skill that does not go there.
      else if (context.targets.some(isJudgedByModel)) forecast.budgets = []
      judgements.push(withHostShapes(yield* judging(forecast, { ...context, targets, builtIns }), shape, targets))
      const limit = isModelled ? release.limits.bundle.archiveSize : undefined
      archives.push({ holds, content: listing.content, limit, extension })
    }
  }
  await pacer.run('Checking', roots.length, judgingParts())
  const fileName = stem + extensionFor(context.targets)
  return { judgement: withUnplaced(joined(judgements), layout, sources), fileName, archives }
}

const joined = (judgements: readonly Judgement[]): Judgement => ({
  candidates: judgements.flatMap(({ candidates }) => candidates),
  diagnostics: judgements.flatMap(({ diagnostics }) => diagnostics),
  budgets: highestUse(judgements.flatMap(({ budgets }) => budgets)),
  leftOut: judgements.flatMap(({ leftOut }) => leftOut),
})

/** A copy is not packed, but is still listed and checked, as it would be in an archive. */
function copiesIn({ copies }: Part, candidates: readonly Candidate[]): Candidate[] {
  const byPath = new Map(candidates.map((candidate) => [candidate.path, candidate]))
  return copies.flatMap(({ tree, original: { root } }) => {
    const original = byPath.get(root)
    const place = { path: tree.root, file: joinPath(tree.root, documentPathIn(tree) ?? '') }
    return original?.installsAs
      ? copyOf(original, { ...original, ...place, causes: [], tree: () => tree, files: undefined })
      : []
  })
}

/** Adds what never reached a listing, and lists all the Skills by where they lie on disk. */
function withUnplaced(judgement: Judgement, layout: Layout, sources: Sources): Judgement {
  const { roots, folder } = sources
  const { candidates, diagnostics, leftOut } = judgement
  for (const { tree } of layout.parts.flatMap(({ copies }) => copies))
    leftOut.push({ path: tree.root, isFolder: true, reason: 'it is a copy of another Skill here' })
  for (const { root, error, targets } of layout.unreadable) {
    const {
      packages,
      diagnostics: [explanation],
    } = unreadable({ kind: 'skill', path: root }, error)
    if (explanation) diagnostics.push(explanation)
    const rest = { causes: [], tree: () => treeOf(root, []), reason: explanation?.message, explanation }
    for (const report of packages) candidates.push({ report: { ...report, targets }, ...rest })
  }
  const message = `There is no SKILL.md or specialist.json ${whereSought(sources)}.`
  if (roots.length === 0) diagnostics.push(diagnose(noSkill, { at: wholeFile(folder), message }))
  candidates.sort((a, b) => compareText(a.report.path, b.report.path))
  return judgement
}

const LINK_REASONS: Partial<Record<TreeFault['kind'], string>> = {
  'link-outside': 'it is a link that leaves the package',
  'link-left-out': 'it is a link to a file that is left out',
}

/** What the selector left out of a tree, as a preview of `folder` lists it. */
const leftOutOf = ({ root, omitted, faults }: FileTree, folder: string): LeftOut[] => [
  ...omitted.map((omission) => ({
    path: joinPath(root, omission.path),
    isFolder: omission.isFolder,
    reason: explainOmission(omission, (file) => relativePath(folder, file)),
  })),
  ...faults.flatMap(({ path, kind }) =>
    path === ''
      ? []
      : { path: joinPath(root, path), isFolder: false, reason: LINK_REASONS[kind] ?? 'it cannot be read' },
  ),
]
