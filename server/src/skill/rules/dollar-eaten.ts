import type { Span } from '../../core/diagnostic'
import { formatCount, quote } from '../../core/phrases'
import { skillSaying } from '../../files/rules/examples'
import { entryFor } from '../document'
import { fixWith } from '../edits'
import { type SkillRule, concernOf } from '../subject'

export const dollarEaten: SkillRule = {
  code: 'skill/dollar-eaten',
  severity: 'warning',
  summary: "The app's loader eats a `$` with a number after it",
  why: "When it loads a Skill, Open-Science replaces `$1`, `$45` and the like with the call's arguments, or with nothing, and there is no escape. Write `USD 45,000` for money, `$(1)` in awk and `${1}` in a shell, or move the text to another file. A Skill that declares `arguments` draws nothing.",
  example: { bad: skillSaying('Flag any cost above $45,000.'), good: skillSaying('Flag any cost above USD 45,000.') },
  *check({ document, readers }) {
    const { source } = document
    const concern = concernOf(readers, 'dollarNumber')
    if (!concern || entryFor(document, 'arguments') || entryFor(document, 'argument-hint')) return
    const hits = source.text.includes('$')
      ? [...source.text.matchAll(/\$(\d{1,30})((?:[.,]\d{1,12}){0,6}(?:[KMBk]\b)?)/g)]
      : []
    const spanOf = ({ index, 0: text }: RegExpExecArray): Span => ({ start: index, end: index + text.length })
    const first = hits
      .slice(0, MAX_SILENCED)
      .find((hit) => !source.at(spanOf(hit)).silences?.includes(dollarEaten.code))
    if (!first) return
    const [written, , rest = ''] = first
    const areAmounts = hits.every(
      ({ index, 1: whole = '', 2: tail }) =>
        (whole.length > 1 || tail !== '') && !/[\\\w$]/.test(source.text.charAt(index - 1)),
    )
    const others = hits.length > 1 ? ` The file has ${formatCount(hits.length - 1)} more.` : ''
    yield {
      at: source.at(spanOf(first)),
      hosts: concern.hosts,
      message: `Open-Science takes "$" and a number for an argument, so the agent will get ${quote(written)} as ${rest === '' ? 'nothing' : quote(rest)}. Write it without the "$".${others}`,
      fixes: areAmounts
        ? fixWith(
            'Write "USD" for each "$"',
            'unsafe',
            hits.map(({ index }) => source.replace({ start: index, end: index + 1 }, 'USD ')),
          )
        : [],
    }
  },
}

/** How many silenced places are passed over in looking for one to report. */
const MAX_SILENCED = 1000
