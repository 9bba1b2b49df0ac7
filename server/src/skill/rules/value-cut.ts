import type { Span } from '../../core/diagnostic'
import { quote } from '../../core/phrases'
import type { Finding } from '../../core/rule'
import type { Host } from '../../core/target'
import { skillWithFields } from '../../files/rules/examples'
import type { SkillDocument } from '../../open-science/skill-document'
import { type YamlEntry, quoteYaml } from '../../syntax/yaml-block'
import { fixWith } from '../edits'
import { falseIndents } from '../false-indents'
import { knownKey } from '../field-types'
import { type SkillRule, concernOf } from '../subject'

export const valueCut: SkillRule = {
  code: 'skill/value-cut',
  severity: 'warning',
  summary: 'YAML silently cuts a value short',
  why: 'Without quotes, YAML drops everything after a space and a `#`, and drops a first word that starts with `&`. It takes a second line for a new field if that line has a colon and is not indented, or is indented with the special spaces that come from a web page. In each case the Skill imports, but part of the value is lost. A comment that is clearly apart from the value is not reported. Copilot also stops reading at a later line of the value that starts with a quote or a bracket.',
  example: {
    bad: skillWithFields('name: audit\ndescription: Audits table #3 of a paper.'),
    good: skillWithFields('name: audit\ndescription: "Audits table #3 of a paper."'),
  },
  *check({ document, readers }) {
    const { source, entries } = document
    yield* falseIndents(document, readers)
    if (readers.some(({ reacts }) => reacts.markOpensLine)) yield* markedLines(document, readers)
    for (const [index, entry] of entries.entries()) {
      const key = knownKey(entry.key) ?? ''
      const cut =
        commentCut(document, entry, key) ??
        anchorCut(document, entry) ??
        (key === 'description' ? lineCut(document, entry, entries[index + 1]) : undefined)
      if (!cut) continue
      // An anchor is cut from the front of a value, and anything else from its end.
      const start = cut.span.start === entry.valueSpan.start ? cut.span.end : entry.valueSpan.start
      const effect = `will read the ${key} as ${quote(ending(source.masked.slice(start, entry.valueSpan.end)))}`
      const concern = concernOf(readers, (host) => host.fields.includes(key) && { severity: 'warning', effect })
      if (!concern) continue
      const whole = { start: entry.valueSpan.start, end: Math.max(cut.span.end, entry.valueSpan.end) }
      yield {
        at: source.at(cut.span),
        hosts: concern.hosts,
        subject: key,
        message: `${cut.cause}, so ${concern.effect}. Quote the value to keep the rest.`,
        fixes: fixWith(`Quote the ${key}, keeping the rest`, 'unsafe', [
          source.replace(whole, quoteYaml(source.slice(whole).replace(/([\r\n])(?=\S)/g, '$1  '))),
        ]),
      }
    }
  },
}

/** A quoted phrase that fills its line loses only its quotes. */
const MARK_OPENS_LINE = /(?<=[\r\n][ \t]{1,200})(?:[[{]|(?:"[^"]*"|'[^']*')(?=[ \t]*\S))/

/** Such a value is sound YAML, which a host with a parser of its own misreads. */
function* markedLines(document: SkillDocument, readers: Host[]): Generator<Finding> {
  const concern = concernOf(readers, 'markOpensLine')
  if (!concern || document.yamlFaults.length > 0) return
  const { source, entries } = document
  for (const entry of entries) {
    const written = source.slice(entry.valueSpan)
    const mark = isPlain(document, entry) && MARK_OPENS_LINE.exec(written)
    if (!mark) continue
    const start = entry.valueSpan.start + mark.index
    yield {
      at: source.at({ start, end: start + mark[0].length }),
      hosts: concern.hosts,
      subject: entry.key,
      message: `This line starts with a ${mark[0].length > 1 ? 'quote' : 'bracket'}, so ${concern.effect}. Quote the value as a whole.`,
      fixes: fixWith('Quote the value', /^[&!]/.test(written) ? 'unsafe' : 'safe', [
        source.replace(entry.valueSpan, quoteYaml(written)),
      ]),
    }
  }
}

interface Cut {
  span: Span
  cause: string
}

function ending(masked: string): string {
  const value = masked.replace(/\s+/g, ' ').trim()
  return value.length > 50 ? `…${value.slice(-49)}` : value
}

const isPlain = ({ source }: SkillDocument, { value, valueSpan }: YamlEntry): boolean =>
  typeof value === 'string' && !/^["'|>*]/.test(source.slice(valueSpan))

function commentCut(document: SkillDocument, entry: YamlEntry, key: string): Cut | undefined {
  const { source } = document
  const { end } = entry.valueSpan
  if (source.text[end] !== ' ' || !isPlain(document, entry)) return undefined
  const rest = source.text.slice(end, source.lineAt(end).end).trimEnd()
  const isSentence = /^(description|displayName|when_to_use)$/.test(key) && !/[.!?。]/.test(source.text.charAt(end - 1))
  if (!/^ +#[^\s#]/.test(rest) && !(isSentence && rest.startsWith(' #'))) return undefined
  return { span: { start: end + rest.indexOf('#'), end: end + rest.length }, cause: 'This " #" starts a YAML comment' }
}

function anchorCut(document: SkillDocument, entry: YamlEntry): Cut | undefined {
  const { source, block } = document
  const { start } = entry.valueSpan
  const anchor =
    source.text[start] === '&' && isPlain(document, entry)
      ? /^&(\S+) +[^\s"'|>]/.exec(source.slice(entry.valueSpan))?.[1]
      : undefined
  if (anchor === undefined || !block || source.slice(block).includes(`*${anchor}`)) return undefined
  return { span: { start, end: start + anchor.length + 1 }, cause: 'A leading "&" makes this word a YAML anchor' }
}

const STARTS_SENTENCE = /^\p{Lu}\S* \p{Ll}/u
const BREAKS_OFF = /(?:,| (?:the|an?|when|whenever|if|of|to|for|and|or|with|in|on|that|by|from|as))$/

function lineCut(document: SkillDocument, entry: YamlEntry, next: YamlEntry | undefined): Cut | undefined {
  if (!next?.key.includes(' ') || !isPlain(document, entry) || !isPlain(document, next)) return undefined
  const goesOn = BREAKS_OFF.test(String(entry.value)) && !knownKey(next.key.replaceAll(' ', '-'))
  if (!goesOn && !STARTS_SENTENCE.test(next.key)) return undefined
  if (!/^(\r\n?|\n)$/.test(document.source.text.slice(entry.valueSpan.end, next.keySpan.start))) return undefined
  return {
    span: { start: next.keySpan.start, end: next.valueSpan.end },
    cause: 'This line is not indented and counts as a key of its own',
  }
}
