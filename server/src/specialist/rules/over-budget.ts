import { type Budget, formatLimit } from '../../core/budget'
import { wholeFile } from '../../core/diagnostic'
import { formatCount, formatSize } from '../../core/phrases'
import { joinPath } from '../../files/paths'
import { causesOf } from '../../open-science/cause'
import { LIMITS } from '../../open-science/release'
import { PROFILE_NAME } from '../../open-science/specialist-files'
import { REFUSED } from '../formats'
import type { SpecialistRule } from '../specialist'
import { specialistSample } from './samples'

export const overBudget: SpecialistRule = {
  code: 'specialist/over-budget',
  severity: 'error',
  summary: 'A Specialist is too large, or has too many files',
  why: 'Open-Science refuses the whole archive if it exceeds any one budget: 50 MiB packed, 200 MiB unpacked, 2,000 files, 25 MiB in one file, or 32 parts in a path. The Skills that it includes count toward them. In an archive, the same fault is `archive/over-budget`.',
  example: {
    bad: specialistSample({ 'sheets/*.txt': { copies: 2000 } }),
    good: specialistSample({ 'sheets/*.txt': { copies: 20 } }),
  },
  check: ({ tree, causes }) =>
    causesOf(tree.onDisk ? causes : [], 'specialist-budget').map(({ name, budget }) => {
      const [problem, rule] = wordsFor(budget, name)
      return {
        at: wholeFile(joinPath(tree.root, name || PROFILE_NAME)),
        subject: budget.name,
        message: `${problem}, so ${REFUSED}. ${rule}.`,
      }
    }),
}

function wordsFor(budget: Budget, path: string): [problem: string, rule: string] {
  const { archiveSize, size, files, fileSize } = LIMITS.specialist
  const [used, limit] = [budget.used, formatLimit(budget)]
  switch (budget.name) {
    case archiveSize.name:
      return [`Packed, the files take ${formatSize(used)}`, `The limit for its archive is ${limit}`]
    case size.name:
      return [`The files add up to ${formatSize(used)}`, `The limit is ${limit}, unpacked`]
    case files.name:
      return [`There are ${formatCount(used)} files`, `The limit is ${limit}`]
    case fileSize.name:
      return [`${path} is ${formatSize(used)}`, `The limit for one file is ${limit}`]
    default:
      return [`This file's path has ${used} parts`, `The limit is ${limit}, counting each folder and the file's name`]
  }
}
