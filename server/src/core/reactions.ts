// What a host may do about a fault, in the words that the table of hosts uses.
import type { Reaction, Reactions, Trait } from './host'

export const error = (effect: string): Reaction => ({ severity: 'error', effect })
export const warning = (effect: string): Reaction => ({ severity: 'warning', effect })
export const hint = (effect: string): Reaction => ({ severity: 'info', effect })
export const blinding = (reaction: Reaction): Reaction => ({ ...reaction, blinds: true })
export const all = (reaction: Reaction, ...traits: Trait[]): Reactions =>
  Object.fromEntries(traits.map((trait) => [trait, reaction]))

export const REFUSES = error('will refuse this Skill')
export const SKIPS = error('will skip this Skill')
export const MAY_SKIP = error('may skip this Skill')
export const DROPS = error('will drop this Skill from its Specialist')
export const MISSES = error('will not find this Skill')
export const MISSES_ON_LINUX = error('will not find this Skill on Linux')
export const IMPROVISES = warning('will describe this Skill by its first lines')
export const NEVER_PICKS = error('will have nothing to pick this Skill by')
export const LISTS_IN_VAIN = error('will take this Skill, but Open-Science will not install it')
