import { isBuiltin } from 'node:module'
import { readCommandLine, variableNeed } from './commands'
import { type Found, nothingFound } from './findings'
import { hostsIn } from './hosts'
import { DOUBLE_QUOTED, type Grammar, LexedCode, SINGLE_QUOTED } from './lexed-code'

const GRAMMAR: Grammar = {
  tokens: new RegExp(
    String.raw`${DOUBLE_QUOTED}|${SINGLE_QUOTED}|\x60(?<!\\\x60)[^\x60\\]*(?:\\[^][^\x60\\]*)*\x60|(?<!\\)\/\/[^\r\n]*|\/\*[^]*?(?:\*\/|$)`,
    'g',
  ),
  isRemark: (token) => token.startsWith('/'),
}

const IMPORTS =
  /(?<![\w.$])(?:from|import|(?:require|import)\s*\()\s*["']((?:@[\w.-]+\/)?[a-z0-9][\w.-]*)(?:\/[^"'\n]*)?["']/g
const VARIABLE = /\bprocess\.env(?:\.(\w+)\b|\[["'](\w+)["']\])(?!\s*=[^=])/g
const STARTS =
  /(?:(?<![\w.$])|(?<=child_process\.|\bcp\.))(?:exec|execFile|spawn)(?:Sync)?\s*\(\s*(["'`])((?:(?!\1)[^\n]){1,400})\1/g

/** JavaScript or TypeScript. */
export function readNode(text: string): Found {
  const found = nothingFound()
  const lexed = new LexedCode(text, GRAMMAR)
  for (const {
    start,
    groups: [name = ''],
  } of lexed.matches(IMPORTS))
    if (!isBuiltin(name)) found.needs.push({ kind: 'node', name, at: start })
  // A template string holds code too, so this search does not pass over strings.
  for (const { index, 1: dotted, 2: quoted } of lexed.code.matchAll(VARIABLE))
    found.needs.push(...variableNeed(dotted ?? quoted, index))
  for (const { start, end, groups } of lexed.matches(STARTS)) readCommandLine(groups[1] ?? '', start, end, found)
  for (const host of hostsIn(lexed.code)) found.needs.push(host)
  return found
}
