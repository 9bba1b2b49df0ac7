import { basename } from 'node:path'
import * as vscode from 'vscode'
import type { JobParams, JobResult } from '../../../server/src/lsp/protocol'
import type { Server } from '../server'
import { answerTo, confirm, plainText } from '../shared/commands'
import { enginePathOf, shownPath, statOrNothing } from '../shared/files'
import { offerToSave } from '../shared/saving'
import { type Subject, resolvePackage } from '../shared/subjects'
import { showText } from '../shared/tabs'

type Form = JobResult<'listConnectorForms'>['forms'][number]
type Request = JobParams<'exportConnector'>
type Destination = Pick<Request, 'output' | 'merge' | 'force'>

export async function exportConnector(server: Server, subject: Subject): Promise<void> {
  const { path } = await resolvePackage(server, subject, ['connector'])
  await offerToSave([path])
  const { forms: choices, cautions } = await server.runJob('listConnectorForms', { path })
  if (cautions.length > 0) await confirm('Export this template as it is?', cautions.join('\n\n'), 'Export')
  const forms = choices.map((form) => ({
    ...form,
    description: form.isPossible ? form.file : 'cannot reach this kind of server',
  }))
  const form = await answerTo(vscode.window.showQuickPick(forms, { placeHolder: 'Export for which client?' }))
  // The job's refusal says what to do instead.
  const destination = form.isPossible ? await chooseDestination(form, vscode.Uri.file(path)) : {}
  const { output } = destination
  if (output !== undefined) await offerToSave([output], 'change')

  const { text, notes, warnings } = await run(server, { path, form: form.form, ...destination })
  if (output === undefined) await vscode.env.clipboard.writeText(text)
  else await showText(vscode.Uri.file(output))
  const done = output === undefined ? 'Copied to the clipboard.' : `Exported to ${shownPath(output)}.`
  const message = plainText([done, ...warnings, ...notes.map((note) => note.message)].join(' '))
  // Only with a button is a message shown whole. That is too much when only the labels were lost.
  const needsReading = warnings.length > 0 || notes.some(({ lost }) => !lost?.includes('display_name'))
  void (needsReading ? vscode.window.showWarningMessage(message, 'OK') : vscode.window.showInformationMessage(message))
}

async function run(
  server: Server,
  request: Request,
): Promise<Exclude<JobResult<'exportConnector'>, { clash: string }>> {
  const result = await server.runJob('exportConnector', request)
  if (!('clash' in result)) return result
  await confirm(
    `Replace the server "${result.clash}"?`,
    `${shownPath(request.output ?? '')} already has a different server of that name. Its values for the template's secrets are kept, unless the template names another site. Any other setting that you added to it is lost.`,
    'Replace',
  )
  return run(server, { ...request, force: true })
}

async function chooseDestination({ form, file, isProjectFile }: Form, template: vscode.Uri): Promise<Destination> {
  const folder = vscode.workspace.getWorkspaceFolder(template)?.uri ?? vscode.Uri.joinPath(template, '..')
  const mergeInto = (uri: vscode.Uri): Destination => ({ output: enginePathOf(uri), merge: true })
  const choices: { label: string; choose: () => Destination | Promise<Destination> }[] = [
    { label: '$(clippy) Copy to the clipboard', choose: () => ({}) },
  ]
  if (isProjectFile) {
    const uri = vscode.Uri.joinPath(folder, file)
    choices.push({
      label: `$(add) ${(await statOrNothing(uri)) ? 'Add to' : 'Create'} ${file}`,
      choose: () => mergeInto(uri),
    })
  }
  if (form !== 'template') {
    choices.push({
      label: "$(go-to-file) Add to a client's file…",
      async choose() {
        const picked = vscode.window.showOpenDialog({ defaultUri: folder, openLabel: 'Add to This File' })
        return mergeInto(await answerTo(picked.then((uris) => uris?.[0])))
      },
    })
  }
  choices.push({
    label: '$(save) Save as a new file…',
    async choose() {
      // The dialog has asked before it gives a file that exists.
      const uri = await answerTo(
        vscode.window.showSaveDialog({ defaultUri: vscode.Uri.joinPath(folder, basename(file)) }),
      )
      return { output: enginePathOf(uri), force: true }
    },
  })
  return (await answerTo(vscode.window.showQuickPick(choices, { placeHolder: 'Export to where?' }))).choose()
}
