import * as vscode from 'vscode'
import type { JobResult } from '../../../server/src/lsp/protocol'
import type { Server } from '../server'
import { Refusal, answerTo, confirm, plainText, requireTrust } from '../shared/commands'
import { showRefusal } from '../shared/faults'
import { offerToSave } from '../shared/saving'
import { type Subject, nameOf, resolvePackage } from '../shared/subjects'
import type { KeptCopies } from './kept-copies'
import { type Place, backupSentence, placeName, sentences, shownPlace } from './places'

type Plan = JobResult<'planInstall'>

export async function tryIn(server: Server, kept: KeptCopies, subject: Subject): Promise<void> {
  requireTrust('Trying a Skill installs it where an agent will follow it')
  const skill = await resolvePackage(server, subject, ['skill'])
  const place = await pickPlace(server, skill.path, nameOf(skill))
  const request = { paths: [skill.path], host: place.host, project: place.project }
  const makePlan = (): Promise<Plan> => server.runJob('planInstall', request, { title: `Checking for ${place.label}` })
  await offerToSave(request.paths)
  let plan = await makePlan()
  const replaced = plan.skills.flatMap(({ action, destination }) => (action !== 'unchanged' && destination) || [])
  if (await offerToSave(replaced, 'change')) plan = await makePlan()

  const [row] = plan.skills
  if (!row || plan.refusal !== null) throw new Refusal(plan.refusal ?? '')
  if (row.action === 'refused') return void showRefusal(`${row.name} was not installed. ${row.reason}`, plan.blockers)
  const force = row.action === 'conflict'
  if (force) {
    const detail = `${row.reason}\n\n${shownPlace(row.destination ?? '')} will be moved to a backup.`
    await confirm(`Replace ${row.name} in ${placeName(place)}?`, detail, 'Replace')
  }
  const outcome = await server.runJob('install', { ...request, force, expect: plan.revision }, { title: 'Installing' })
  if (outcome.refused) throw new Refusal(outcome.refused.message)

  const copy = { source: skill.path, name: row.name, host: place.host, project: place.project, label: place.label }
  kept.clearFault(copy)
  const message = sentences(
    `${row.name} is ready in ${placeName(place)}.`,
    outcome.usage,
    outcome.caveat,
    backupSentence(outcome.backup),
    ...outcome.warnings,
  )
  const canKeep = !kept.has(copy) && row.destination !== row.source
  void vscode.window
    .showInformationMessage(plainText(message), ...(canKeep ? ['Keep Current on Save'] : []))
    .then((pressed) => pressed && kept.add(copy))
}

async function pickPlace(server: Server, source: string, name: string): Promise<Place> {
  const project = vscode.workspace.getWorkspaceFolder(vscode.Uri.file(source))
  const places = await server.runJob('installPlaces', { projects: project ? [project.uri.fsPath] : [] })
  const items = places.flatMap((place, index): (vscode.QuickPickItem & { place?: Place })[] => {
    const isInstalled = place.installed.some((installed) => installed.source === source)
    const where = place.folder === null ? 'not available' : shownPlace(place.folder)
    const item = { label: place.label, description: isInstalled ? `${where} · installed` : where, place }
    const label = place.project === undefined ? 'For you, in every project' : 'In this project only'
    const isFirst = index === 0 || places[index - 1]?.project !== place.project
    return isFirst ? [{ label, kind: vscode.QuickPickItemKind.Separator }, item] : [item]
  })
  const options = { title: `Try ${name} in…`, placeHolder: 'Choose where to install a copy' }
  const { place } = await answerTo(vscode.window.showQuickPick(items, options))
  if (!place || place.obstacle !== null) throw new Refusal(place?.obstacle ?? '')
  return place
}
