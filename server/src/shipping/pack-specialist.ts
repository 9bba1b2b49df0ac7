import { formatLimit, isExceeded } from '../core/budget'
import { formatSize } from '../core/phrases'
import type { FileTree } from '../files/file-tree'
import { Findings } from '../importer/findings'
import { type Judgement, emptyJudgement, refuse } from '../importer/judgement'
import { overBudget } from '../importer/rules/over-budget'
import { judgeSpecialist, withApp } from '../importer/specialist-candidates'
import { isSpecialistArchiveName, specialistArchiveName } from '../specialist/archive-name'
import { SPECIALIST_LIMITS } from '../specialist/budgets'
import { readSpecialist } from '../specialist/specialist'
import {
  type Packing,
  type PackingOptions,
  type PlannedArchive,
  archiveSize,
  contentOf,
  listTree,
  withoutOutputs,
} from './packing'
import type { Sources } from './sources'

/** A Specialist's archive has no wrapper folder. Give it to `writeArchives`. */
export const specialistArchive = (tree: FileTree): Omit<PlannedArchive, 'holds'> => ({
  content: contentOf(tree),
  limit: SPECIALIST_LIMITS.archive,
})

export async function packSpecialist(sources: Sources, options: PackingOptions): Promise<Packing> {
  const { folder } = sources
  const context = withApp(sources.context)
  const specialist = readSpecialist(withoutOutputs(sources.treeOf(folder), options.output, isSpecialistArchiveName))
  const judgement: Judgement = { ...emptyJudgement(), shape: 'specialist', ...judgeSpecialist(specialist, context) }
  listTree(specialist.tree, folder, judgement)
  const archive = {
    ...specialistArchive(specialist.tree),
    holds: judgement.candidates.flatMap(({ report }) => report.installsAs ?? []),
  }

  const [own, ...skills] = judgement.candidates
  if (own && own.report.installsAs !== null && specialist.tree.faults.length === 0) {
    const size = await archiveSize(archive.content, SPECIALIST_LIMITS.archive, options)
    judgement.budgets.unshift(size)
    if (isExceeded(size)) {
      const message = `The archive would be ${formatSize(size.used)}, and a Specialist's may have ${formatLimit(size)}, so Open-Science would refuse it. Take out large files.`
      const reason = new Findings(judgement.diagnostics, context.targets).add(overBudget, own.report.file, message)
      judgement.candidates = [refuse(own, reason), ...skills]
    }
  }
  return { judgement, fileName: specialistArchiveName(specialist), archives: [archive] }
}
