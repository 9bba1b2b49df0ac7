import { plural } from '../core/phrases'
import { HOSTS } from '../core/target'
import type { TaskControl } from '../core/task'
import { addSkills, previewAddition } from '../library/add'
import type { Applied, HostPlace } from '../library/delivery-types'
import { installSkills, previewInstall } from '../library/install'
import type { Expectation } from '../library/library-types'
import { refusalOf } from '../library/revision'
import { previewUninstall, uninstallSkills } from '../library/uninstall'
import { print, printJson, printable } from './output'
import {
  type DeliveryPlan,
  type Wording,
  deliveryJson,
  deliveryLines,
  isLeft,
  rowLines,
  showPlace,
} from './reports/delivery'
import { confirm, isInteractive, withProgress } from './terminal'

export interface CopyOptions extends Expectation {
  force?: boolean
  dryRun?: boolean
  format: string
}

export interface HostOptions extends CopyOptions, HostPlace {}

type Decisions = Pick<CopyOptions, 'force' | 'expect'>

interface Delivery<Plan> {
  plan(decisions: Decisions, control: TaskControl): Plan | Promise<Plan>
  apply(decisions: Decisions, control: TaskControl): Promise<Plan & Applied>
  wording: Wording
  /** What to say after it is done. */
  epilogue?(plan: Plan): (string | null)[]
}

export const runInstall = (paths: string[], { host, project, ...options }: HostOptions): Promise<void> =>
  deliver(options, {
    plan: (decisions, control) => previewInstall({ paths, host, project, ...decisions }, control),
    apply: (decisions, control) => installSkills({ paths, host, project, ...decisions }, control),
    wording: {
      heading: (folder) => `${HOSTS[host].label}: ${showPlace(folder)}`,
      copy: 'install',
      done: 'Installed',
      force: 'replace',
    },
    epilogue: ({ usage, caveat }) => (usage === null ? [] : [usage, caveat]),
  })

export const runUninstall = (names: string[], { host, project, ...options }: HostOptions): Promise<void> =>
  deliver(options, {
    plan: (decisions) => previewUninstall({ names, host, project, ...decisions }),
    apply: (decisions, control) => uninstallSkills({ names, host, project, ...decisions }, control),
    wording: {
      heading: (folder) => `${HOSTS[host].label}: ${showPlace(folder)}`,
      done: 'Uninstalled',
      force: 'remove',
    },
  })

export const runAdd = (specialist: string, paths: string[], options: CopyOptions): Promise<void> =>
  deliver(options, {
    plan: (decisions, control) => previewAddition({ specialist, paths, ...decisions }, control),
    apply: (decisions, control) => addSkills({ specialist, paths, ...decisions }, control),
    wording: {
      heading: (folder) => `In the Specialist ${showPlace(folder)}`,
      copy: 'add',
      done: 'Added',
      force: 'replace',
    },
  })

async function deliver<Plan extends DeliveryPlan>(options: CopyOptions, delivery: Delivery<Plan>): Promise<void> {
  const { dryRun = false, format } = options
  let decisions: Decisions = { force: options.force, expect: options.expect }
  const makePlan = (): Promise<Plan> => withProgress(async (control) => delivery.plan(decisions, control))

  if (!dryRun && !decisions.force && isInteractive() && format !== 'json') {
    const { skills, revision } = await makePlan()
    const conflicts = skills.filter(({ action }) => action === 'conflict')
    print(...rowLines(conflicts, delivery.wording))
    const question = `Go ahead and ${delivery.wording.force} ${plural(conflicts.length, 'Skill')}? A backup is kept.`
    if (conflicts.length > 0 && (await confirm(question)))
      decisions = { force: true, expect: decisions.expect ?? revision }
  }

  const unapplied = (plan: Plan): Plan & Applied => ({
    ...plan,
    refused: refusalOf({ refusal: null, ...plan }, decisions.expect),
    backup: null,
  })
  const outcome = dryRun
    ? unapplied(await makePlan())
    : await withProgress((control) => delivery.apply(decisions, control))
  process.exitCode = outcome.refused || outcome.skills.some(isLeft) ? 1 : 0
  if (format === 'json') return printJson(deliveryJson(outcome))
  const epilogue = dryRun || outcome.refused ? [] : (delivery.epilogue?.(outcome) ?? [])
  print(
    ...deliveryLines(outcome, delivery.wording, dryRun),
    ...epilogue.flatMap((line) => (line ? printable(line) : [])),
  )
}
