import type { Fix } from '../../core/diagnostic'
import { formatCount, listOf, quote } from '../../core/phrases'
import type { Finding } from '../../core/rule'
import { FIELDS } from '../../files/rules/examples'
import { fieldOf } from '../../open-science/skill-document'
import { fixWith } from '../../skill/edits'
import { quoteYaml } from '../../syntax/yaml-block'
import { ORDINARY_LICENCES, SKILL_LIMITS } from '../policy'
import type { OfferedSkill, OfferedSkillRule } from '../subjects'
import type { TypedField } from '../typed-fields'
import { licensedSkill, skillExample } from './samples'

const LICENCE_KEYS = ['license', 'metadata.license']
const AUTHOR_KEYS = ['author', 'metadata.author', 'metadata.skill-author']

export const yaml: OfferedSkillRule = {
  code: 'marketplace/yaml',
  severity: 'error',
  summary: "The Skill marketplace's parser refuses a frontmatter that the app reads",
  why: 'The marketplace keeps to YAML 1.2 more strictly than Open-Science does. The usual cause is a value in quotes or brackets whose later lines are not indented.',
  example: skillExample(
    licensedSkill({}, 'name: audit\nlicense: MIT\ndescription: "Audits a table\nbefore it is analysed."'),
  ),
  *check({ document, typed, refusal }) {
    if (!typed?.fault) return
    const { source, entries } = document
    const unindented = entries.flatMap(({ valueSpan }) => {
      const text = source.slice(valueSpan)
      const indented = /^["'[{]/.test(text) ? text.replace(/\n(?=\S)/g, '\n  ') : text
      return indented === text ? [] : { span: valueSpan, indented }
    })
    const [first] = unindented
    if (first) {
      const edits = unindented.map(({ span, indented }) => source.replace(span, indented))
      const message = `The later lines of this value are not indented, so ${refusal}. Indent them.`
      yield { at: source.at(first.span), message, fixes: fixWith('Indent the later lines', 'safe', edits) }
    } else {
      const message = `This is not strict YAML, so ${refusal}. Its parser says ${quote(typed.fault.reason, 160)}.`
      yield { at: source.at(typed.fault.span), message }
    }
  },
}

export const fieldValue: OfferedSkillRule = {
  code: 'marketplace/field-value',
  severity: 'error',
  summary: 'The Skill marketplace cannot use the value of a field',
  why: 'Open-Science reads every value as text. The marketplace reads `007`, `2.0` and `true` as numbers or as true or false, and needs text for the name, the description and the licence. The licence may not be blank. The licence and the author may each have up to 500 characters.',
  example: skillExample(licensedSkill({}, 'name: audit\ndescription: 2024\nlicense: MIT')),
  *check(skill) {
    const { document, typed, refusal } = skill
    const licence = typed?.field(...LICENCE_KEYS)
    // A name or a description that the app cannot read either has a rule of its own.
    const required = ['name', 'description'].flatMap((key) => (fieldOf(document, key) && typed?.field(key)) || [])
    for (const field of [...required, ...(licence ? [licence] : [])]) yield* notText(skill, field)
    for (const field of [licence, typed?.field(...AUTHOR_KEYS)]) {
      if (typeof field?.value !== 'string' || field.value.length <= SKILL_LIMITS.fieldLength) continue
      const message = `The value of ${field.label} has ${formatCount(field.value.length)} characters, so ${refusal}. The limit is ${SKILL_LIMITS.fieldLength}.`
      yield { at: document.source.at(field.span), subject: field.label, message }
    }
  },
}

function* notText({ document: { source }, refusal }: OfferedSkill, field: TypedField): Generator<Finding> {
  const { label, value, span } = field
  if (typeof value === 'string' && value.trim() !== '') return
  const finding = { at: source.at(span), subject: label }
  const written = source.slice(span)
  if (typeof value === 'number' || typeof value === 'boolean') {
    const kind = typeof value === 'number' ? 'a number' : 'true or false'
    const edits = written.startsWith('*') ? [] : [source.replace(span, quoteYaml(written))]
    const message = `The value of ${label} reads as ${kind} and not as text, so ${refusal}. Put it in quotes.`
    yield { ...finding, message, fixes: fixWith('Put it in quotes', 'safe', edits) }
  } else {
    const kind = value === null || typeof value === 'string' ? 'empty' : 'a list or a map'
    yield { ...finding, message: `The value of ${label} is ${kind}, so ${refusal}. Write it as text.` }
  }
}

export const licence: OfferedSkillRule = {
  code: 'marketplace/licence',
  severity: 'warning',
  summary: "The licence needs a maintainer's exception",
  why: 'MIT, Apache-2.0, BSD-2-Clause, BSD-3-Clause, ISC and CC0-1.0, spelled exactly so, go through ordinary review. With any other licence, or none, a maintainer must look into the matter and record a reason.',
  example: skillExample(licensedSkill({}, `${FIELDS}\nlicense: MIT license`)),
  *check({ document: { source }, typed }) {
    if (!typed || typed.fault) return
    const field = typed.field(...LICENCE_KEYS)
    const effect = 'so the marketplace will list this Skill only if a maintainer makes an exception'
    const usual = listOf(ORDINARY_LICENCES, 'or')
    if (!field) {
      const message = `No licence is declared, ${effect}. Add a "license" field with ${usual}, if one of them applies.`
      yield { at: source.at(source.lineAt(0)), message }
      return
    }
    const { value, span } = field
    if (typeof value !== 'string' || value.trim() === '' || value.length > SKILL_LIMITS.fieldLength) return
    if (ORDINARY_LICENCES.includes(value)) return
    const meant = ORDINARY_LICENCES.find((id) => essenceOf(id) === essenceOf(value))
    const fixes: Fix[] = meant ? fixWith(`Change to "${meant}"`, 'unsafe', [source.replace(span, meant)]) : []
    const message = meant
      ? `${quote(value)} is not the exact id of the licence, ${effect}. Write "${meant}".`
      : `${quote(value)} is not ${usual}, ${effect}.`
    yield { at: source.at(span), message, fixes }
  },
}

/** "Apache License, Version 2.0" and "Apache-2.0" come to the same. */
const essenceOf = (name: string): string => name.toLowerCase().replace(/\b(the|licen[cs]e|version)\b|[^a-z0-9]/g, '')
