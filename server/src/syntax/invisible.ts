import type { Span } from '../core/diagnostic'

/** A run of characters that no editor or page shows. */
export interface InvisibleRun extends Span {
  kind: 'direction' | 'tag' | 'zero-width'
}

const RUNS =
  /(?<flag>\u{1F3F4}[\u{E0030}-\u{E007A}]{3,6}\u{E007F})|(?<direction>[\u202A-\u202E\u2066-\u2069]+)|(?<tag>[\u{E0000}-\u{E007F}]+|[\u{E0100}-\u{E01EF}]{2,})|[\u200B-\u200D\u2060-\u2064\uFEFF]+/gu
/** The same characters by their code units, which is several times faster to rule out. */
const ANY = /[\u200B-\u200D\u202A-\u202E\u2060-\u2069\uFEFF\uDB40]/
const RIGHT_TO_LEFT = /[\p{Script=Arabic}\p{Script=Hebrew}\p{Script=Syriac}\p{Script=Thaana}\p{Script=Nko}]/u
const WRITTEN_WITHOUT_SPACES = /[\p{Script=Thai}\p{Script=Lao}\p{Script=Khmer}\p{Script=Myanmar}\p{Script=Tibetan}]/u
const NEARBY = 80

/** Leaves out what real writing needs: joiners in emoji and in words, a flag's tags, and marks around Arabic or Hebrew. */
export function* invisibleRuns(text: string): Generator<InvisibleRun> {
  if (!ANY.test(text)) return
  for (const { index: start, 0: run, groups = {} } of text.matchAll(RUNS)) {
    const end = start + run.length
    const around = (reach: number): string =>
      text.slice(Math.max(start - reach, 0), start) + text.slice(end, end + reach)
    if (groups.flag) continue
    if (groups.tag) yield { start, end, kind: 'tag' }
    else if (groups.direction) {
      if (/[\u202D\u202E]/.test(run) || !RIGHT_TO_LEFT.test(around(NEARBY))) yield { start, end, kind: 'direction' }
    } else {
      const isJoiner = /^[\u200C\u200D]$/.test(run) && /\P{ASCII}/u.test(around(1))
      const isWordBreak = run === '\u200B' && WRITTEN_WITHOUT_SPACES.test(around(1))
      if (!isJoiner && !isWordBreak) yield { start, end, kind: 'zero-width' }
    }
  }
}

const codeOf = (character: string): string =>
  `U+${(character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0')}`

/** Tag characters mirror ASCII, so a model can read them as text. */
const asAscii = (tags: string): string =>
  tags
    .replace(/[\u{E0020}-\u{E007E}]/gu, (tag) => String.fromCharCode((tag.codePointAt(0) ?? 0) - 0xe0000))
    .replace(/\P{ASCII}/gu, '')

/** A run in visible characters: `U+202E`, or `hidden: read this`. */
export function spellRun(run: string): string {
  const characters = [...run]
  const hidden = /[\u{E0020}-\u{E007E}]/u.test(run) && asAscii(run)
  if (hidden) return `hidden: ${hidden}`
  return (
    characters.slice(0, 3).map(codeOf).join(' ') + (characters.length > 3 ? ` and ${characters.length - 3} more` : '')
  )
}

/** The text with each invisible run spelt out in angle brackets. */
export function spellOut(text: string): string {
  let [result, at] = ['', 0]
  for (const { start, end } of invisibleRuns(text)) {
    result += `${text.slice(at, start)}⟨${spellRun(text.slice(start, end))}⟩`
    at = end
  }
  return result + text.slice(at)
}
