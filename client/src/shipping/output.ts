import { homedir } from 'node:os'
import { resolve } from 'node:path'
import * as vscode from 'vscode'
import type { JobResult } from '../../../server/src/lsp/protocol'
import { Refusal, answerTo, confirm, plainText } from '../shared/commands'
import { shownPath } from '../shared/files'
import { someOf } from '../shared/wording'

/** Where the archives of what lies at `path` go: into its workspace folder, or without one, beside it. */
export function outputFolderFor(path: string): string {
  const uri = vscode.Uri.file(path)
  const base = vscode.workspace.getWorkspaceFolder(uri)?.uri ?? vscode.Uri.joinPath(uri, '..')
  const folder = vscode.workspace
    .getConfiguration('skillwright', uri)
    .get('outputFolder', '')
    .replace(/^\$\{workspaceFolder\}/, () => base.fsPath)
    .replace(/^(~(?=$|[/\\])|\$\{userHome\})/, () => homedir())
  const [variable] = /\$\{.*?\}/.exec(folder) ?? []
  if (variable)
    throw new Refusal(
      `Skillwright cannot fill in ${variable} in the setting skillwright.outputFolder. Write the folder's path there.`,
    )
  return resolve(base.fsPath, folder)
}

/** Whether files are to be replaced. Cancels the command if the user says no. */
export async function confirmReplacing(existing: string[]): Promise<boolean> {
  if (existing.length === 0) return false
  const detail = existing.length === 1 ? 'This file is there already.' : 'These files are there already.'
  await confirm(`Replace ${someOf(existing.map(shownPath))}?`, detail, 'Replace')
  return true
}

/** Cancels the command unless the user wants a scaffold's placeholders shipped. */
export async function confirmPlaceholders({ cautions }: JobResult<'preview'>, verb: string): Promise<void> {
  const caution = cautions.find(({ kind }) => kind === 'placeholder')
  if (caution) await confirm(`${verb} with placeholders still in it?`, caution.message, `${verb} Anyway`)
}

/** Whether to pack the repository's licence. Cancels the command if the user is asked and chooses nothing. */
export async function wantsLicence(preview: JobResult<'preview'>, verb: string): Promise<boolean> {
  const caution = preview.cautions.find(({ kind }) => kind === 'no-licence')
  const setting = vscode.workspace.getConfiguration('skillwright', vscode.Uri.file(preview.path)).get('addLicense')
  if (!caution || setting !== 'ask') return setting === 'always'
  const detail = `${caution.message} Your folders stay as they are. The setting skillwright.addLicense can answer this for you.`
  const [yes, no] = ['Add Licence', `${verb} Without It`]
  const question = "Pack a copy of the repository's licence?"
  return (await answerTo(vscode.window.showInformationMessage(question, { modal: true, detail }, yes, no))) === yes
}

/** A sentence with a space before it, or nothing. */
export function leftOutText({ leftOut }: JobResult<'preview'>): string {
  const names = someOf(leftOut.map(({ path, isFolder }) => (isFolder ? `${path}/` : path)))
  return names && ` Left out ${names}.`
}

/** Tells of a run's first archive, with buttons to look at it. Its preview is for the hosts of its own package. */
export async function announceArchive(
  message: string,
  archive: string,
  { packages: [first] }: JobResult<'preview'>,
  moreButtons: Record<string, () => unknown> = {},
): Promise<void> {
  const uri = vscode.Uri.file(archive)
  const reveal = vscode.env.remoteName === undefined ? 'revealFileInOS' : 'revealInExplorer'
  const buttons: typeof moreButtons = {
    Reveal: () => vscode.commands.executeCommand(reveal, uri),
    Preview: () => vscode.commands.executeCommand('skillwright.preview', uri, { targets: first?.targets }),
    ...moreButtons,
  }
  const pressed = await vscode.window.showInformationMessage(plainText(message), ...Object.keys(buttons))
  if (pressed !== undefined) await buttons[pressed]?.()
}
