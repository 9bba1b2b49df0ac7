import type { DocumentCode } from '../script/document-code'
import type { Found } from './findings'

const HIDDEN = new RegExp(
  [
    String.raw`<!--([^]*?)(?:-->|$(?![^]))`,
    // A link definition that nothing uses is Markdown's own comment.
    String.raw`^\[[^\]\n]{0,40}\]:[ \t]*(?:#|<>)[ \t]+[("'](.*)`,
    String.raw`<\w+\s[^<>]{0,300}?(?:display:\s*none|visibility:\s*hidden|font-size:\s*0(?![.\d])|(?<=\s)hidden(?=[\s>]))[^<>]{0,300}>([^<]{0,2000})`,
  ].join('|'),
  'gm',
)

const LICENCE = /copyright|©|licen[cs]e|SPDX|all rights reserved|warrant(?:y|ies)|proprietary|provenance/i
const DIRECTIVE = /^\s*(?:skillwright-disable|markdownlint|prettier-ignore|eslint|vale |cspell|lint )[\s\w/:=-]*$/

/** Three words in a row, or a few characters of a script that is written without spaces. */
const PROSE =
  /(?:(?<!\S)\p{L}[\p{L}'’]*[,:;]?\s+){2}[^\s<>=]{2}|[\p{Script=Han}\p{Script=Hiragana}\p{Script=Hangul}\p{Script=Thai}]{8}/u

/** Prose in Markdown that the agent reads and a rendered page does not show. A licence header is none. */
export function hiddenText(document: DocumentCode): Found['signals'] {
  const signals: Found['signals'] = []
  const pattern = new RegExp(HIDDEN)
  for (let match = pattern.exec(document.text); match; match = pattern.exec(document.text)) {
    const { index: start, 0: whole, 1: comment, 2: definition, 3: element } = match
    // What only looks like a comment in code must not swallow a real one that follows.
    const code = document.codeAt(start)
    if (code) pattern.lastIndex = Math.max(code.end, start + 1)
    else if (holdsProse(comment ?? definition ?? element ?? ''))
      signals.push({ kind: 'hidden-text', start, end: start + whole.length })
  }
  return signals
}

const holdsProse = (text: string): boolean =>
  text
    .split(/(?<=[.!?])\s+|\n\s*\n/)
    .some((sentence) => PROSE.test(sentence) && !LICENCE.test(sentence) && !DIRECTIVE.test(sentence))
