import type { Rule } from '../../core/rule'
import { tokensOf } from '../../syntax/json'
import { UNMEANT_ESCAPE, withSharesEscaped } from '../../syntax/json-backslashes'
import type { JsonFile } from '../json-file'
import { listsExample } from './example'

const WINDOWS_PATH = /^"(?:--?[\w-]+=)?(?:[A-Za-z]:|\.{1,2})\\\S*/
// It also matches a backslash that is written twice, so as to pass over it.
const IN_PATH = /\\\\|\\[bfnrt](?=[^"])/g

const NAMES: Record<string, string> = {
  b: 'a backspace',
  f: 'a page break',
  n: 'a line break',
  r: 'a line break',
  t: 'a tab',
}

const saying = (formula: string): string =>
  `"display_name": "${formula} diversity", "skill_ids": [], "connector_ids": []`

export const singleBackslash: Rule<JsonFile> = {
  code: 'json/single-backslash',
  severity: 'warning',
  summary: 'A formula or a Windows path has a backslash that JSON reads as something else',
  why: 'In JSON, a single backslash before b, f, n, r or t stands for an invisible character, such as a tab. The file is valid, but `\\beta` or `C:\\tools` is no longer what you typed.',
  example: listsExample(saying('\\beta'), saying('\\\\beta')),
  *check({ document: { source }, value }) {
    if (value === undefined || !source.text.includes('\\')) return
    for (const { text, start } of tokensOf(source.text)) {
      const path = WINDOWS_PATH.exec(text)?.[0]
      const [written, escapes] = path ? [path, IN_PATH] : [text, UNMEANT_ESCAPE]
      const first = [...written.matchAll(escapes)].find(([found]) => found !== '\\\\')
      if (!first) continue
      const doubled = withSharesEscaped(written).replace(escapes, (found) => (found === '\\\\' ? found : `\\${found}`))
      const edits = [source.replace({ start, end: start + written.length }, doubled)]
      yield {
        at: source.at({ start: start + first.index, end: start + first.index + 2 }),
        message: `JSON reads ${first[0]} as ${NAMES[first[0].charAt(1)]}, so this text is not what you typed. Write each backslash twice.`,
        fixes: [{ title: 'Write each backslash twice', safety: 'unsafe', edits }],
      }
    }
  },
}
