import * as vscode from 'vscode'
import type { Server } from '../server'
import { Refusal, answerTo, confirm, plainText, requireTrust } from '../shared/commands'
import { offerToSave } from '../shared/saving'
import type { KeptCopies } from './kept-copies'
import { backupSentence, placeName, sentences, shownPlace } from './places'

export async function uninstall(server: Server, kept: KeptCopies): Promise<void> {
  requireTrust('Uninstalling removes a Skill from a host')
  const projects = (vscode.workspace.workspaceFolders ?? []).map(({ uri }) => uri.fsPath)
  const items = (await server.runJob('installPlaces', { projects })).flatMap((place) =>
    place.installed.map(({ name, source }) => ({
      label: name,
      description: placeName(place),
      detail: `Copied from ${shownPlace(source)}`,
      place,
    })),
  )
  if (items.length === 0) throw new Refusal('Skillwright has installed no Skill, for you or in this workspace.')
  const options = {
    title: 'Uninstall a Skill',
    placeHolder: 'Only the copy is removed, and your own folder stays',
    matchOnDescription: true,
  }
  const { label: name, place } = await answerTo(vscode.window.showQuickPick(items, options))

  const request = { names: [name], host: place.host, project: place.project }
  await offerToSave([`${place.folder}/${name}`], 'change')
  const { skills, revision } = await server.runJob('planUninstall', request)
  const [row] = skills
  if (!row || row.action === 'refused') throw new Refusal(`${name} was not uninstalled. ${row?.reason}`)
  const force = row.action === 'conflict'
  if (force)
    await confirm(
      `Uninstall ${name} from ${placeName(place)}?`,
      `${row.reason} It will be moved to a backup.`,
      'Uninstall',
    )
  const outcome = await server.runJob('uninstall', { ...request, force, expect: revision }, { title: 'Uninstalling' })
  if (outcome.refused) throw new Refusal(outcome.refused.message)
  kept.remove({ ...request, name })
  const message = sentences(
    `Uninstalled ${name} from ${placeName(place)}.`,
    backupSentence(outcome.backup),
    ...outcome.warnings,
  )
  void vscode.window.showInformationMessage(plainText(message))
}
