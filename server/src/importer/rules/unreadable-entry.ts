import type { RulePage } from '../../core/rule'
import { packedWith } from './samples'

export const unreadableEntry: RulePage = {
  code: 'archive/unreadable-entry',
  severity: 'error',
  summary: "An entry's data cannot be read",
  why: 'Open-Science reads entries that are stored or deflated. One that is compressed in another way, encrypted or damaged gets its Skill refused, or its Specialist.',
  example: packedWith({ 'count/a.csv': { text: 'a\n', flaw: 'method' } }, { 'count/a.csv': 'a\n' }),
}
