import type { RulePage } from '../../core/rule'
import { packedWith } from './samples'

export const overBudget: RulePage = {
  code: 'archive/over-budget',
  severity: 'error',
  summary: "An archive is past one of the importer's budgets",
  why: 'Open-Science limits the size, the number of files and Skills, the depth and the compression of an archive. It refuses each Skill that does not fit, and all of a Specialist. A preview shows every budget, and package --split writes as many bundles as are needed.',
  example: packedWith({ 'count/1/2/3/4/5/6/7/8/a.csv': 'a\n' }, { 'count/1/2/3/4/5/6/7/a.csv': 'a\n' }),
}
