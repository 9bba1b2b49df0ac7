import * as vscode from 'vscode'
import type { Target } from '../../../server/src/lsp/protocol'
import { type Server, resultOf } from '../server'
import { Refusal, answerTo, confirm } from '../shared/commands'
import { enginePathOf, isWithin, shownPath } from '../shared/files'
import { offerToSave } from '../shared/saving'
import { type Subject, activeFile, nameOf, resolveWorkspaceFolder, uriOf } from '../shared/subjects'
import { capitalized, someOf } from '../shared/wording'

export async function chooseTargets(server: Server, subject: Subject): Promise<void> {
  const given = uriOf(subject)
  const file = given ?? activeFile()
  const current = file && (await server.request('skillwright/packageAt', { path: file.fsPath }))
  const path = current?.path ?? enginePathOf(given ?? (await resolveWorkspaceFolder()))
  const all = await server.request('skillwright/packages', null)
  const example = current ?? all.find((each) => each.kind === 'skill' && isWithin(path, each.path))
  const targets = await pickTargets(server, example?.targets)
  const onlyHere = current && all.length > 1 ? await askScope(nameOf(current)) : false
  const governing = await server.request('skillwright/settingsFile', { path })
  await offerToSave([governing], 'change')
  const withOwnTargets = current ? [] : await server.request('skillwright/withOwnTargets', { file: governing })
  if (withOwnTargets.length > 0) {
    const detail = `${shownPath(governing)} has separate targets for ${someOf(withOwnTargets)}. They will be removed.`
    await confirm('Use these targets for every package?', detail, 'Use for Every Package')
  }
  const settings = resultOf(await server.request('skillwright/setTargets', { path, targets, onlyHere }))
  vscode.window.setStatusBarMessage(`Saved the targets in ${shownPath(settings)}`, 5000)
}

export async function pickTargets(server: Server, current?: readonly Target[]): Promise<Target[]> {
  const items = (await server.request('skillwright/targets', null)).map((host) => ({
    ...host,
    label: capitalized(host.label),
    description: host.target,
    picked: current?.includes(host.target) ?? host.isDefault,
  }))
  const options = { canPickMany: true, placeHolder: 'Choose the hosts that Skills are checked for' } as const
  const picks = await answerTo(vscode.window.showQuickPick(items, options))
  if (picks.length === 0) throw new Refusal('Choose at least one host. The targets were not changed.')
  return picks.map(({ target }) => target)
}

async function askScope(name: string): Promise<boolean> {
  const scopes = [
    { label: 'For every package', description: 'also those that have targets of their own', onlyHere: false },
    { label: 'For this package only', description: name, onlyHere: true },
  ]
  return (await answerTo(vscode.window.showQuickPick(scopes, { placeHolder: 'Where do these targets apply?' })))
    .onlyHere
}
