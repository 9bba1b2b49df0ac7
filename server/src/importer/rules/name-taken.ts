import type { RulePage } from '../../core/rule'
import { packedWith, skillSample } from './samples'

export const nameTaken: RulePage = {
  code: 'archive/name-taken',
  severity: 'warning',
  summary: 'Two Skills of a bundle have one name',
  why: 'Open-Science adds -2, -3 and so on to the later ones, so whatever refers to them by name gets the first. Identical copies are installed once.',
  example: packedWith(
    { 'old/count/SKILL.md': skillSample('count', 'Count by eye.') },
    { 'plot/SKILL.md': skillSample('plot') },
  ),
}
