import type { RulePage } from '../../core/rule'
import { packedWith } from './samples'

export const repeatedPath: RulePage = {
  code: 'archive/repeated-path',
  severity: 'error',
  summary: 'Two entries have one path',
  why: "Only one of them could be written, so Open-Science refuses a Skill with a path that comes twice, or as both a file and a folder. In a Specialist's archive, two paths also clash when they differ only in letter case or in how an accent is written.",
  example: packedWith({ 'count/data': 'Notes\n', 'count/data/a.csv': 'a\n' }, { 'count/data/a.csv': 'a\n' }),
}
