import { wholeFile } from '../../core/diagnostic'
import { formatSize } from '../../core/phrases'
import { REFUSED } from '../advice'
import { MAX_TEMPLATE_BYTES } from '../template'
import { type ConnectorRule, LOCAL, sample } from './subject'

export const tooLarge: ConnectorRule = {
  code: 'connector/too-large',
  severity: 'error',
  summary: 'A template is larger than 256 KiB',
  why: 'Open-Science refuses a larger file without reading it. A template only says how to reach a server, so data belongs elsewhere.',
  example: {
    bad: { 'lab-notes.json': { before: sample(LOCAL), repeat: ' ', times: MAX_TEMPLATE_BYTES } },
    good: { 'lab-notes.json': sample(LOCAL) },
  },
  *check({ size, document }) {
    if (size <= MAX_TEMPLATE_BYTES) return
    yield {
      at: wholeFile(document.source.file),
      message: `This file is ${formatSize(size)}, so ${REFUSED}. Shorten it to ${formatSize(MAX_TEMPLATE_BYTES)} or less.`,
    }
  },
}
