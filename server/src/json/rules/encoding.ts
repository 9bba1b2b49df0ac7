import { wholeFile } from '../../core/diagnostic'
import type { Rule } from '../../core/rule'
import type { JsonFile } from '../json-file'
import { settingsExample } from './example'

const TEXT = '{ "exclude": ["café/"] }\n'

export const encoding: Rule<JsonFile> = {
  code: 'json/encoding',
  severity: 'error',
  summary: 'A JSON file is not plain UTF-8',
  why: 'Open-Science reads JSON as UTF-8. Windows PowerShell writes UTF-16, and some editors put an invisible byte order mark first, which a Specialist may have and a Connector template may not.',
  example: settingsExample({ text: TEXT, encoding: 'utf16le' }, TEXT),
  *check({ document: { source }, format: { consequence, toleratesByteOrderMark } }) {
    const action = { kind: 'saveAsUtf8', file: source.file } as const
    if (source.obstacle) {
      const message = `This file ${source.obstacle}, so ${consequence}. Open it in the encoding that it has, check the text, and save it as UTF-8.`
      yield { at: wholeFile(source.file), message }
    } else if (source.encoding === 'utf-16') {
      yield {
        at: wholeFile(source.file),
        message: `This file is saved as UTF-16, so ${consequence}. Save it as UTF-8.`,
        fixes: [{ title: 'Save as UTF-8', safety: 'safe', action }],
      }
    } else if (source.encoding === 'other') {
      // The bytes do not say which encoding they are in, so there is no fix.
      const start = source.text.indexOf('\uFFFD')
      yield {
        at: start < 0 ? wholeFile(source.file) : source.at({ start, end: start + 1 }),
        message: `This file is not UTF-8, so ${consequence}. Open it in the encoding that it has, and save it as UTF-8.`,
      }
    } else if (source.byteOrderMark && !toleratesByteOrderMark) {
      yield {
        at: source.at({ start: 0, end: Math.min(source.text.length, 1) }),
        message: `This file starts with an invisible byte order mark (BOM), so ${consequence}. Save it as UTF-8 without one.`,
        fixes: [{ title: 'Remove the byte order mark', safety: 'safe', action }],
      }
    }
  },
}
