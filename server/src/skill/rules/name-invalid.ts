import type { Reaction } from '../../core/host'
import { capitalize, plural } from '../../core/phrases'
import { skillWith, skillWithFields } from '../../files/rules/examples'
import { entryFor, fieldOf } from '../../open-science/skill-document'
import { importedName, nameProblem } from '../../open-science/skill-name'
import { textFor } from '../line-reading'
import { INVISIBLE, nameFixes } from '../name-fixes'
import { type SkillRule, type SkillSubject, concernOf, placeOf } from '../subject'

export const nameInvalid: SkillRule = {
  code: 'skill/name-invalid',
  severity: 'error',
  summary: 'The name cannot be kept as written',
  why: 'A name has 1 to 64 lowercase letters, digits and single hyphens, and in Open-Science may not start with `os-` or `mcp-`. When it imports an archive, the app silently changes any other name, so whatever refers to the Skill no longer finds it. Other hosts have rules of their own.',
  example: {
    bad: skillWithFields('name: Audit\ndescription: Audits a table before it is analysed.'),
    good: skillWith(),
  },
  *check(skill) {
    const { document, readers } = skill
    const entry = entryFor(document, 'name')
    const name = fieldOf(document, 'name')?.trim()
    if (!entry || !name) return
    const rules = new Set<string>()
    const concern = concernOf(readers, (host) => {
      const broken = host.judgedByModel
        ? brokenInModel(skill, name)
        : host.names?.find(
            ({ forbidden }) => forbidden.test(name) && forbidden.test(textFor(host, document, 'name') ?? name),
          )
      if (broken) rules.add(broken.rule)
      return broken?.reaction
    })
    if (!concern) return
    const isAccepted = (candidate: string): boolean =>
      !readers.some((host) => host.names?.some(({ forbidden }) => forbidden.test(candidate)))
    const [invisible] = name.match(INVISIBLE) ?? []
    yield {
      at: placeOf(document, entry),
      hosts: concern.hosts,
      message: invisible
        ? `The name holds ${describeInvisible(name, invisible)}, so ${concern.effect}. Remove it.`
        : `${capitalize(concern.effect)}. ${[...rules].join(' ')}`,
      fixes: nameFixes(skill, name, isAccepted),
    }
  },
}

const INVISIBLE_NAMES: Partial<Record<string, string>> = {
  '\u00AD': 'soft hyphen',
  '\u200B': 'zero-width space',
  '\u200C': 'zero-width non-joiner',
  '\u200D': 'zero-width joiner',
  '\uFEFF': 'zero-width no-break space',
}

function describeInvisible(name: string, character: string): string {
  const code = character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')
  const index = name.indexOf(character)
  const place = index === 0 ? 'at its start' : `after ${plural(index, 'character')}`
  return `an invisible ${INVISIBLE_NAMES[character] ?? 'character'} (U+${code}) ${place}`
}

function brokenInModel(
  { placement, verdict }: SkillSubject,
  name: string,
): { rule: string; reaction: Reaction } | undefined {
  const rule = nameProblem(name)
  if (rule === undefined) return undefined
  const imported = importedName(name) && (verdict.installsAs ?? importedName(name))
  const effect =
    placement === 'bundled'
      ? 'will drop this Skill from its Specialist'
      : imported
        ? `will install this Skill as "${imported}"`
        : 'will refuse this Skill'
  return { rule, reaction: { severity: 'error', effect } }
}
