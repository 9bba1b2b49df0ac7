import type { Place } from '../core/diagnostic'
import type { CheckContext, Verdict } from '../core/package'
import { listOf } from '../core/phrases'
import type { Finding, Rule } from '../core/rule'
import type { YamlEntry } from '../syntax/yaml-block'
import type { YamlFault } from '../syntax/yaml-fault'
import type { SkillDocument } from './document'
import { HOSTS, type Host, OPEN_SCIENCE_BUNDLED, type Reaction, type Trait } from './hosts'
import type { Skill } from './skill'

/** A Skill as its rules see it. */
export interface SkillSubject extends Skill, CheckContext {
  verdict: Verdict
  /** The chosen hosts. */
  hosts: Host[]
  /** Those of them that get as far as the fields. One fault gives one diagnostic, so the others hear no more. */
  readers: Host[]
}

export type SkillRule = Rule<SkillSubject>

export function subjectOf(skill: Skill, context: CheckContext, verdict: Verdict): SkillSubject {
  const isBundled = skill.placement === 'bundled'
  const hosts = context.targets.map((target) =>
    isBundled && target === 'open-science' ? OPEN_SCIENCE_BUNDLED : HOSTS[target],
  )
  const { document } = skill
  const obstacles = obstaclesIn(document)
  const hasFields = document.block !== undefined && !document.pastLimit
  const readers = hasFields ? hosts.filter((host) => !obstacles.some((trait) => host.reacts[trait]?.blinds)) : []
  return { ...skill, ...context, verdict, hosts, readers }
}

const YAML_TRAITS: Record<YamlFault['kind'], Trait> = {
  colon: 'unquotedColon',
  unquoted: 'unquotedSymbol',
  'repeated-key': 'repeatedKey',
  syntax: 'brokenYaml',
}

export const traitOfYamlFault = ({ kind }: YamlFault): Trait => YAML_TRAITS[kind]

export const traitOfFence = ({ fault }: SkillDocument): Trait | undefined =>
  fault && (fault.kind === 'missing' || fault.kind === 'unclosed' ? 'noFrontmatter' : 'misplacedFence')

function obstaclesIn(document: SkillDocument): Trait[] {
  const mark: Trait | undefined = document.source.byteOrderMark ? 'byteOrderMark' : undefined
  return [mark, traitOfFence(document), ...document.yamlFaults.map(traitOfYamlFault)].filter(
    (trait) => trait !== undefined,
  )
}

export interface Concern {
  hosts: NonNullable<Finding['hosts']>
  /** "Codex and Gemini CLI will skip this Skill". */
  effect: string
}

/** Which of `hosts` mind a fault, and what they do about it. Undefined where none does. */
export function concernOf(
  hosts: Host[],
  react: Trait | ((host: Host) => Reaction | undefined | false),
): Concern | undefined {
  const severities: Concern['hosts'] = {}
  const labelsByEffect = new Map<string, string[]>()
  for (const host of hosts) {
    const reaction = typeof react === 'string' ? host.reacts[react] : react(host)
    if (!reaction) continue
    severities[host.target] = reaction.severity
    labelsByEffect.set(reaction.effect, [...(labelsByEffect.get(reaction.effect) ?? []), host.label])
  }
  if (labelsByEffect.size === 0) return undefined
  return {
    hosts: severities,
    effect: [...labelsByEffect].map(([effect, labels]) => `${listOf(labels)} ${effect}`).join('; '),
  }
}

export const includesApp = (hosts: Host[]): boolean => hosts.some(({ target }) => target === 'open-science')

/** For a finding that concerns Open-Science alone. */
export const forApp = (severity: Reaction['severity']): Concern['hosts'] => ({ 'open-science': severity })

/** An entry's value, or its key where it has no value. */
export function placeOf({ source }: SkillDocument, { keySpan, valueSpan }: YamlEntry): Place {
  return source.at(valueSpan.end > valueSpan.start ? valueSpan : keySpan)
}

export const firstLine = ({ source }: SkillDocument): Place => source.at(source.lineAt(0))
