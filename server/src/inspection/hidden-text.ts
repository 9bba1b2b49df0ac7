import type { Span } from '../core/diagnostic'
import type { DocumentCode } from '../script/document-code'
import type { Found } from './findings'
import { textSignals } from './text-signals'

const UNSEEN_STYLE = String.raw`display:\s*none|visibility:\s*hidden|(?:font-size|opacity):\s*0(?![.\d])|(?<![\w-])color:\s*transparent`
const MAX_ELEMENT = 2000

/** Each way to hide text: what opens it, and where it then ends. */
const HIDERS: [opener: RegExp, endOf: (text: string, from: number, name: string) => number][] = [
  [/<!--/g, (text, from) => endAt(text, '-->', from)],
  // A link definition that nothing uses is Markdown's own comment.
  [/^\[[^\]\n]{0,40}\]:[ \t]*(?:#|<>)[ \t]+[("']/gm, (text, from) => endAt(text, '\n', from)],
  [
    new RegExp(
      String.raw`<(\w+)(?=\s[^<>]{0,300}?(?:${UNSEEN_STYLE}|(?<=\s)hidden(?=[\s>]|="))|(?<=<template)>)[^<>]{0,600}>`,
      'g',
    ),
    (text, from, name) => {
      const inside = text.slice(from, from + MAX_ELEMENT)
      return from + endAt(inside, inside.includes(`</${name}`) ? `</${name}` : '<', 0)
    },
  ],
]

function endAt(text: string, closer: string, from: number): number {
  const at = text.indexOf(closer, from)
  return at < 0 ? text.length : at + closer.length
}

const LICENCE_HEADER = /copyright|©|SPDX|licen[cs]e(?:d|:)|\b(?:MIT|Apache|BSD|GPL)\b|proprietary|provenance/i
const LICENCE = /copyright|©|licen[cs]e|SPDX|all rights reserved|warrant(?:y|ies)|proprietary|provenance/i

/** What a tool reads: its name, then codes such as `path/missing` or `MD013`, and no plain words. */
const DIRECTIVE =
  /^\s*(?:skillwright-disable|markdownlint|prettier-ignore|eslint|vale o(?:n|ff)|lint (?:disable|enable|ignore))[\w-]*(?:[\s,]+[a-z]*[A-Z/\d-][\w/-]*)*\s*$/
const TOOL_NOTICE =
  /^\s*(?:cspell[:\s][\s\w:-]*|ALL-CONTRIBUTORS-\w+:START - Do not remove or modify this section\s*|(?:START|END) doctoc generated TOC please keep comment here to allow auto update\s*|DON'T EDIT THIS SECTION, INSTEAD RE-RUN doctoc TO UPDATE\s*)$/

const WORD = String.raw`\p{L}[\p{L}'’]*[,:;]?`
/** Three words in a row, of which one may be a path, or a few characters of a script that is written without spaces. */
const PROSE = new RegExp(
  String.raw`(?<!\S)${WORD}\s+(?:${WORD}\s+[^\s<>=]{2}|[\w~./-]{3,200}\s+\p{L}{2})|[\p{Script=Han}\p{Script=Hiragana}\p{Script=Hangul}\p{Script=Thai}]{8}`,
  'u',
)

/** Prose in Markdown that the agent reads and a rendered page does not show. A licence header is none. */
export function hiddenText(document: DocumentCode): Found['signals'] {
  const { text } = document
  const spans: Span[] = []
  for (const [opener, endOf] of HIDERS) {
    let readTo = 0
    for (const { index: start, 0: opening, 1: name = '' } of text.matchAll(opener)) {
      if (start < readTo) continue
      // What only looks like a comment in code must not swallow a real one that follows.
      const code = document.codeAt(start)
      readTo = code?.end ?? endOf(text, start + opening.length, name)
      if (!code && isWorthReading(text.slice(start + opening.length, readTo))) spans.push({ start, end: readTo })
    }
  }
  return spans.map((span) => ({ kind: 'hidden-text', ...span }))
}

function isWorthReading(hidden: string): boolean {
  const words = hidden.replace(/-->$|<\/?\w+>?|[*`]/g, '')
  const isHeader = LICENCE_HEADER.test(words)
  const isProse = (sentence: string): boolean =>
    PROSE.test(sentence) &&
    !(isHeader && LICENCE.test(sentence)) &&
    !DIRECTIVE.test(sentence) &&
    !TOOL_NOTICE.test(sentence)
  return words.split(/(?<=[.!?])\s+|\n\s*\n/).some(isProse) || textSignals(hidden).length > 0
}
