import * as vscode from 'vscode'
import type { JobParams, JobResult } from '../../../server/src/lsp/protocol'
import type { Server } from '../server'
import { Refusal, confirm, plainText } from '../shared/commands'
import { shownPath } from '../shared/files'
import { offerToSave } from '../shared/saving'
import { someOf } from '../shared/wording'
import { pickSkills } from './pick-skills'

const MAX_LISTED_SKILLS = 12

export async function removeSpecialist(server: Server, request: JobParams<'planRemoval'>): Promise<void> {
  async function planRemoval(): Promise<JobResult<'planRemoval'>> {
    const planned = await server.runJob('planRemoval', request, { title: 'Preparing the removal' })
    if (planned.refusal !== null) throw new Refusal(planned.refusal)
    return planned
  }
  let plan = await planRemoval()
  const name = plan.specialist.name ?? shownPath(request.path)
  const skills = await pickSkills(
    `Remove ${name}`,
    'Tick the Skills to remove with it',
    plan.skills.map(({ name, keptBecause }) => ({
      name,
      note: keptBecause === null ? 'can be removed' : `stays: ${keptBecause}`,
      isPicked: false,
      isLocked: keptBecause !== null,
    })),
  )
  const going = [request.path, ...plan.skills.flatMap(({ name, path }) => (skills.includes(name) && path) || [])]
  if (await offerToSave(going, 'change')) plan = await planRemoval()
  await confirm(`Remove ${name}?`, consequences(plan, skills), 'Remove')

  const params = { ...request, skills, expect: plan.revision }
  const { refused, removed, backup } = await server.runJob('removeSpecialist', params, { title: 'Removing' })
  if (refused) throw new Refusal(refused.message)
  const kept = backup === null ? '' : ` A copy is kept in ${shownPath(backup)}.`
  void vscode.window.showInformationMessage(plainText(`Removed ${someOf(removed.map(shownPath))}.${kept}`))
}

function consequences({ specialist, skills, warnings }: JobResult<'planRemoval'>, chosen: string[]): string {
  const staying = skills
    .filter(({ name }) => !chosen.includes(name))
    .map(({ name, keptBecause, movesTo }) => {
      const note = movesTo === null ? keptBecause : `moves to ${shownPath(movesTo)}`
      return note === null ? name : `${name} (${note})`
    })
  const going = `Will be removed: ${someOf([shownPath(specialist.path), ...chosen], MAX_LISTED_SKILLS)}.`
  const stay = staying.length > 0 ? [`Will be kept: ${someOf(staying, MAX_LISTED_SKILLS)}.`] : []
  return [going, ...stay, ...warnings, 'A backup of what you remove is kept in the .skillwright folder.'].join('\n\n')
}
