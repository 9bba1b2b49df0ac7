import { packedWith } from './samples'
import { type ArchiveRule, describeEntryFault, ofEntry } from './telling'

export const unreadableEntry: ArchiveRule = {
  code: 'archive/unreadable-entry',
  severity: 'error',
  summary: 'A file in an archive cannot be unpacked',
  why: 'Open-Science unpacks files that are not compressed, or compressed in the usual way for ZIP (deflate). If a file is compressed in another way, damaged or protected by a password, it refuses the Skill or the Specialist that holds it. For a file of a Skill that is only marked as encrypted, see `archive/false-header`.',
  example: packedWith({ 'count/a.csv': { text: 'a\n', flaw: 'method' } }, { 'count/a.csv': 'a\n' }),
  tell: (cause) =>
    cause.kind === 'unreadable-entry' && {
      ...ofEntry(cause, describeEntryFault(cause, cause.name)),
      advice: 'Make the archive again, as an ordinary ZIP with no password.',
    },
}
