import type { RulePage } from '../../core/rule'
import { packedWith } from './samples'

export const falseHeader: RulePage = {
  code: 'archive/false-header',
  severity: 'warning',
  summary: "An entry's data does not match its header",
  why: 'Open-Science does not look at checksums, declared sizes or the encrypted flag of a Skill archive, so it installs whatever the data gives. The file is likely to be damaged, and Skillwright does not import it into a library.',
  blocksWriting: true,
  example: packedWith({ 'count/a.csv': { text: 'a\n', flaw: 'checksum' } }, { 'count/a.csv': 'a\n' }),
}
