import type { Place } from '../core/diagnostic'
import type { Reaction, Trait } from '../core/host'
import { memoize } from '../core/lazy'
import type { CheckContext } from '../core/package'
import { listOf } from '../core/phrases'
import type { Finding, Rule } from '../core/rule'
import { HOSTS, type Host } from '../core/target'
import type { Candidate } from '../open-science/candidate'
import type { SkillDocument } from '../open-science/skill-document'
import type { YamlEntry } from '../syntax/yaml-block'
import type { YamlFault } from '../syntax/yaml-fault'
import type { Skill } from './skill'

/** A Skill as its rules see it. */
export interface SkillSubject extends Skill, CheckContext {
  /** What the model of the app says of it. */
  verdict: Candidate
  /** The chosen hosts. */
  hosts: Host[]
  /** Those of them that get as far as the fields. One fault gives one diagnostic, so the others hear no more. */
  readers: Host[]
}

export type SkillRule = Rule<SkillSubject>

const inSpecialist = memoize((host: Host): Host => ({ ...host, reacts: host.reactsInSpecialist ?? host.reacts }))

export function subjectOf(skill: Skill, context: CheckContext, verdict: Candidate): SkillSubject {
  const isBundled = skill.placement === 'bundled'
  const hosts = context.targets.map((target) => (isBundled ? inSpecialist(HOSTS[target]) : HOSTS[target]))
  const { tree, companion, placement, folderName, documentPath, document } = skill
  const { targets, builtIns, catalog } = context
  const readers = hosts.filter((host) => readsFields(host, document))
  // A spread would make an object that every rule is slow to read.
  return {
    tree,
    companion,
    placement,
    folderName,
    documentPath,
    document,
    targets,
    builtIns,
    catalog,
    verdict,
    hosts,
    readers,
  }
}

const READS_EITHER_SIDE: Reaction = { severity: 'error', effect: 'may read the wrong side of it', blinds: true }

export function reactionToYaml(
  { reacts, forgives, fields }: Host,
  { kind, key = '', value }: YamlFault,
): Reaction | undefined {
  if (kind === 'conflict') return reacts.brokenYaml ?? READS_EITHER_SIDE
  if (kind === 'repeated-key')
    return forgives?.repeatsBut && ![...fields, ...forgives.repeatsBut].includes(key) ? undefined : reacts.repeatedKey
  if (kind === 'tag' && reacts.yamlTag) return reacts.yamlTag
  const taken = value?.isBesideKey ? forgives?.values : forgives?.valuesBelow
  const isQuotedForIt =
    kind === 'unquoted' && value && (!value.isNested || forgives?.nestedValues) && taken?.test(value.raw)
  return isQuotedForIt || forgives?.kinds?.includes(kind) ? undefined : reacts.brokenYaml
}

const FENCE_TRAITS = {
  missing: 'noFrontmatter',
  unclosed: 'noFrontmatter',
  late: 'lateFence',
  inexact: 'inexactFence',
  spaced: 'spaceAfterFence',
  doubled: 'doubledFence',
  emptied: 'lateFence',
} as const

export function reactionToFence({ reacts, opensWith }: Host, { fault, source }: SkillDocument): Reaction | undefined {
  const isTaken = (fault?.kind === 'inexact' || fault?.kind === 'spaced') && opensWith?.test(source.slice(fault.span))
  return fault && !isTaken ? reacts[FENCE_TRAITS[fault.kind]] : undefined
}

export const readsFields = (host: Host, document: SkillDocument): boolean =>
  document.block !== undefined && !document.pastLimit && !isBlinded(host, document)

function isBlinded(host: Host, document: SkillDocument): boolean {
  if (document.source.byteOrderMark && host.reacts.byteOrderMark?.blinds) return true
  return (
    reactionToFence(host, document)?.blinds || document.yamlFaults.some((fault) => reactionToYaml(host, fault)?.blinds)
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

/** For a finding that words a cause of the model. Undefined where none of `hosts` is judged by it. */
export function forModelled(hosts: Host[], severity: Reaction['severity']): Concern['hosts'] | undefined {
  let severities: Concern['hosts'] | undefined
  for (const { target, judgedByModel } of hosts) if (judgedByModel) (severities ??= {})[target] = severity
  return severities
}

/** An entry's value, or its key where it has no value. */
export function placeOf({ source }: SkillDocument, { keySpan, valueSpan }: YamlEntry): Place {
  return source.at(valueSpan.end > valueSpan.start ? valueSpan : keySpan)
}

export const firstLine = ({ source }: SkillDocument): Place => source.at(source.lineAt(0))
