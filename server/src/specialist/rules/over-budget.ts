import { formatLimit, isExceeded } from '../../core/budget'
import { wholeFile } from '../../core/diagnostic'
import { formatCount, formatSize } from '../../core/phrases'
import type { Finding } from '../../core/rule'
import { joinPath } from '../../files/paths'
import { segmentsOf } from '../budgets'
import { REFUSED } from '../formats'
import { PROFILE_NAME } from '../recognize'
import type { SpecialistRule } from '../specialist'
import { specialistSample } from './samples'

export const overBudget: SpecialistRule = {
  code: 'specialist/over-budget',
  severity: 'error',
  summary: 'A Specialist is too large, or has too many files',
  why: 'Open-Science refuses the whole archive past any one budget: 50 MiB packed, 200 MiB unpacked, 2,000 files, 25 MiB in one file, or 32 segments in a path. Bundled Skills count toward them.',
  example: {
    bad: specialistSample({ 'sheets/*.txt': { copies: 2000 } }),
    good: specialistSample({ 'sheets/*.txt': { copies: 20 } }),
  },
  *check({ tree, budgets: { archive, size, files, fileSize, segments } }) {
    const finding = (path: string, subject: string, problem: string, limit: string): Finding => ({
      at: wholeFile(joinPath(tree.root, path)),
      subject,
      message: `${problem}, so ${REFUSED}. ${limit}.`,
    })
    if (archive) {
      const problem = `Packed, the files take ${formatSize(archive.used)}`
      yield finding(PROFILE_NAME, archive.name, problem, `Its archive may be ${formatLimit(archive)}`)
    }
    if (isExceeded(size)) {
      const problem = `The files add up to ${formatSize(size.used)}`
      yield finding(PROFILE_NAME, size.name, problem, `It may hold ${formatLimit(size)}, unpacked`)
    }
    if (isExceeded(files)) {
      const problem = `There are ${formatCount(files.used)} files`
      yield finding(PROFILE_NAME, files.name, problem, `It may hold ${formatLimit(files)}`)
    }
    for (const [path, file] of isExceeded(fileSize) || isExceeded(segments) ? tree.files : []) {
      if (file.size > fileSize.limit) {
        const problem = `${path} is ${formatSize(file.size)}`
        yield finding(path, fileSize.name, problem, `Its files may be ${formatLimit(fileSize)} each`)
      }
      if (segmentsOf(tree, path) > segments.limit) {
        const problem = `This file's path is ${segmentsOf(tree, path)} segments deep`
        yield finding(path, segments.name, problem, `A path may have ${segments.limit}, the file's name included`)
      }
    }
  },
}
