import type { HostRow } from './host'
import { HOST_TABLE } from './host-table'

/** A host that a Skill can be judged for. */
export type Target = keyof typeof HOST_TABLE

export interface Host extends HostRow {
  target: Target
}

export const TARGETS = Object.keys(HOST_TABLE) as readonly Target[]

export const HOSTS = Object.fromEntries(
  TARGETS.map((target): [Target, Host] => [target, { target, ...HOST_TABLE[target] }]),
) as Record<Target, Host>

/** The host that the model of the app stands for. Specialists and Connector templates have no other. */
export const APP: Host = HOSTS['open-science']

export const DEFAULT_TARGETS: readonly Target[] = [APP.target]

export const isTarget = (value: unknown): value is Target => TARGETS.includes(value as Target)

export const isJudgedByModel = (target: Target): boolean => HOSTS[target].judgedByModel === true

export const isMarketplace = (target: Target): boolean => HOSTS[target].isMarketplace === true

export const withApp = (targets: readonly Target[]): Target[] => [...new Set([APP.target, ...targets])]

/** Only the app imports a Specialist, whichever hosts are chosen. A marketplace may offer it. */
export const hostsOfSpecialist = (chosen: readonly Target[]): Target[] => withApp(chosen.filter(isMarketplace))
