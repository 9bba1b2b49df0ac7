import { packedWith } from './samples'
import { type ArchiveRule, describeEntryFault, ofEntry } from './telling'

export const unreadableEntry: ArchiveRule = {
  code: 'archive/unreadable-entry',
  severity: 'error',
  summary: "An entry's data cannot be read",
  why: 'Open-Science reads entries that are stored or deflated. One that is compressed in another way, encrypted or damaged gets its Skill refused, or its Specialist.',
  example: packedWith({ 'count/a.csv': { text: 'a\n', flaw: 'method' } }, { 'count/a.csv': 'a\n' }),
  tell: (cause) =>
    cause.kind === 'unreadable-entry' && {
      ...ofEntry(cause, describeEntryFault(cause, cause.name)),
      concernsAll: true,
    },
}
