import type { Fix, Span } from '../../core/diagnostic'
import { formatCount, quote } from '../../core/phrases'
import type { Host } from '../../core/target'
import { skillSaying } from '../../files/rules/examples'
import { type SkillDocument, entryFor } from '../../open-science/skill-document'
import { type DollarRewrite, dollarRewriter } from '../dollar-rewrites'
import { fixWith } from '../edits'
import { type SkillRule, concernOf } from '../subject'

/** The last one that is marked says how many more there are. */
const MAX_MARKED = 150

export const dollarEaten: SkillRule = {
  code: 'skill/dollar-eaten',
  severity: 'warning',
  summary: 'A host replaces a `$` and the number after it',
  why: "When it loads a Skill, Open-Science replaces `$1`, `$45` and the like with the call's arguments, or with nothing, even in code. A backslash does not stop it, but a letter right after the number does, as in `$500K`. Claude Code does the same when the call has that many arguments, unless you write `\\$1`. Write `USD 45,000` for money, `$(1)` in awk and `${1}` in a shell. Move any other code to a file of its own, which no host changes. A Skill that declares `arguments` or `argument-hint` is not reported.",
  example: { bad: skillSaying('Flag any cost above $45,000.'), good: skillSaying('Flag any cost above USD 45,000.') },
  *check({ document, readers }) {
    const { source } = document
    if (!source.text.includes('$') || entryFor(document, 'arguments') || entryFor(document, 'argument-hint')) return
    const dollars = replacedDollars(document, readers)
    const rewriteOf = dollarRewriter(document)
    const marked = dollars.slice(0, MAX_MARKED).map((dollar) => ({ dollar, ...rewriteOf(dollar) }))
    for (const [index, { dollar, span, change }] of marked.entries()) {
      const concern = concernOf(readers, (host) => replaces(host, document, dollar) && host.dollars?.reaction)
      if (!concern) continue
      const written = source.slice(span)
      const rewritten = change && change.text + source.text.slice(change.span.end, span.end)
      const remedy =
        rewritten === undefined
          ? 'If it is code, move it to a file of its own, which no host changes. Otherwise write it without the "$".'
          : `${change?.safety === 'manual' ? 'If it is money, write' : 'Write'} ${quote(rewritten)}.`
      const within = span.end > dollar.end ? ` in ${quote(written)}` : ''
      const unmarked = index === MAX_MARKED - 1 ? dollars.length - MAX_MARKED : 0
      const more = unmarked > 0 ? ` The file has ${formatCount(unmarked)} more after this one.` : ''
      const fixes: Fix[] = change
        ? fixWith(`Change to ${rewritten}`, change.safety, [source.replace(change.span, change.text)])
        : []
      yield {
        at: source.at(span),
        hosts: concern.hosts,
        // With the count in its subject, a baseline cannot hide a new place among the unmarked ones.
        subject: written + more,
        message: `${quote(source.slice(dollar))}${within} reads as an argument, so ${concern.effect}. ${remedy}${more}`,
        fixes: index === 0 ? [...fixes, ...rewriteAll(document, marked)] : fixes,
      }
    }
  },
}

function replaces({ dollars }: Host, { source, bodyStart }: SkillDocument, { start, end }: Span): boolean {
  if (!dollars || (dollars.bodyOnly && start < bodyStart)) return false
  const isEscaped = source.text[start - 1] === '\\' && source.text[start - 2] !== '\\'
  return !(dollars.backslashEscapes && isEscaped) && end - start - 1 <= (dollars.maxDigits ?? Infinity)
}

/** Those that some host replaces, on the lines where no comment turns the rule off. */
function replacedDollars(document: SkillDocument, hosts: Host[]): Span[] {
  const { source } = document
  const dollars: Span[] = []
  let line = { end: -1, isSilenced: false }
  for (const { index: start, 0: written } of source.text.matchAll(/\$\d+\b/g)) {
    const span = { start, end: start + written.length }
    if (!hosts.some((host) => replaces(host, document, span))) continue
    if (start > line.end)
      line = { end: source.lineAt(start).end, isSilenced: !!source.at(span).silences?.includes(dollarEaten.code) }
    if (!line.isSilenced) dollars.push(span)
  }
  return dollars
}

function rewriteAll({ source }: SkillDocument, rewrites: DollarRewrite[]): Fix[] {
  const edits = rewrites.flatMap(({ change }) =>
    change?.safety === 'unsafe' ? source.replace(change.span, change.text) : [],
  )
  return edits.length > 1
    ? fixWith(`Rewrite ${formatCount(edits.length)} such places in this file`, 'manual', edits)
    : []
}
