import type { RulePage } from '../../core/rule'
import { packedWith } from './samples'

export const unreadable: RulePage = {
  code: 'archive/unreadable',
  severity: 'error',
  summary: 'An archive cannot be opened',
  why: 'The file is not a ZIP archive, or it is cut short, damaged, split or in the ZIP64 format. Open-Science refuses it, and when it is nested in a bundle, imports the rest without it.',
  example: packedWith({ 'plot.zip': '<html>Not found</html>\n' }),
}
