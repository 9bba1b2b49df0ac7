import * as vscode from 'vscode'
import type { PackageSummary, Requests } from '../../../server/src/lsp/protocol'
import { type Server, resultOf } from '../server'
import { answerTo, plainText } from '../shared/commands'
import { enginePathOf, isWithin, shownPath, statOrNothing } from '../shared/files'
import { KIND_LABELS, type Subject, activeFile, nameOf, resolveWorkspaceFolder, uriOf } from '../shared/subjects'
import { showText } from '../shared/tabs'
import { applyAndSave } from './edits'

type NewPackage = Requests['skillwright/new']['params']
type Place = Omit<NewPackage, 'name'>

const EXAMPLE_NAMES = { skill: 'table-audit', specialist: 'Data Steward', connector: 'lab-notes' }

const TRANSPORTS = [
  { label: "A program on the user's computer", description: 'stdio' },
  { label: 'A server on the web', description: 'streamable_http' },
  { label: 'A server on the web, by the older protocol', description: 'sse' },
] as const

export async function newSkill(server: Server, subject: Subject): Promise<void> {
  const packages = await server.request('skillwright/packages', null)
  const bundler = await chooseSpecialist(packages, subject, 'Where does the new Skill go?', 'Include it in')
  const folder = bundler ?? (await chooseFolder(packages, subject, 'skill'))
  await create(server, await askName(server, { kind: 'skill', folder }))
}

export async function newSpecialist(server: Server, subject: Subject): Promise<void> {
  const folder = await chooseFolder(await server.request('skillwright/packages', null), subject, 'specialist')
  await create(server, await askName(server, { kind: 'specialist', folder }))
}

export async function newConnector(server: Server, subject: Subject): Promise<void> {
  const packages = await server.request('skillwright/packages', null)
  const named = await askName(server, { kind: 'connector', folder: await chooseFolder(packages, subject, 'connector') })
  const way = await answerTo(vscode.window.showQuickPick(TRANSPORTS, { placeHolder: 'What is the MCP server?' }))
  const listIn = await chooseSpecialist(packages, subject, 'Should a Specialist use this Connector?', 'List it in')
  await create(server, { ...named, transport: way.description, listIn })
}

const holds = ({ path }: PackageSummary, uri: vscode.Uri | undefined): boolean =>
  uri !== undefined && isWithin(path, enginePathOf(uri))

/** The folder of the Specialist that the command was run on, or that the user picks. The open one is offered first. */
async function chooseSpecialist(
  packages: PackageSummary[],
  subject: Subject,
  placeHolder: string,
  action: string,
): Promise<string | undefined> {
  const specialists = packages.filter(({ kind }) => kind === 'specialist')
  const given = uriOf(subject)
  if (given || specialists.length === 0) return specialists.find((each) => holds(each, given))?.path
  const items = specialists
    .sort((a, b) => Number(holds(b, activeFile())) - Number(holds(a, activeFile())))
    .map((each) => ({ label: `${action} ${nameOf(each)}`, description: shownPath(each.path), path: each.path }))
  const alone = { label: 'On its own', description: 'in no Specialist', path: undefined }
  const [first, ...rest] = items
  return (await answerTo(vscode.window.showQuickPick(first ? [first, alone, ...rest] : [alone], { placeHolder }))).path
}

/** The folder that the command was run on, or else `skills/` and the like where the workspace has it, or else its top. */
async function chooseFolder(packages: PackageSummary[], subject: Subject, kind: NewPackage['kind']): Promise<string> {
  const isFree = async (uri: vscode.Uri): Promise<boolean> =>
    !packages.some((each) => holds(each, uri)) &&
    !!(((await statOrNothing(uri))?.type ?? 0) & vscode.FileType.Directory)
  const given = uriOf(subject)
  if (given && (await isFree(given))) return given.fsPath
  const root = vscode.workspace.workspaceFolders?.length ? await resolveWorkspaceFolder(subject) : undefined
  if (root) {
    for (const uri of [vscode.Uri.joinPath(root, `${kind}s`), root]) if (await isFree(uri)) return uri.fsPath
    if (kind === 'connector') return root.fsPath
  }
  // No folder is open, or the one that is open is itself a package.
  const [picked] = await answerTo(
    vscode.window.showOpenDialog({
      title: `Choose a folder for the new ${KIND_LABELS[kind]}`,
      defaultUri: root && vscode.Uri.joinPath(root, '..'),
      canSelectFiles: false,
      canSelectFolders: true,
    }),
  )
  if (!picked) throw new vscode.CancellationError()
  return picked.fsPath
}

async function askName(server: Server, place: Place): Promise<NewPackage> {
  const name = await answerTo(
    vscode.window.showInputBox({
      title: `New ${KIND_LABELS[place.kind]}`,
      prompt: `Give it a name, such as ${EXAMPLE_NAMES[place.kind]}.`,
      ignoreFocusOut: true,
      async validateInput(typed) {
        const outcome = await server.request('skillwright/checkNew', { ...place, name: typed })
        if ('refusal' in outcome) return plainText(outcome.refusal)
        const message = plainText(`Press Enter to create ${shownPath(resultOf(outcome))}`)
        return { message, severity: vscode.InputBoxValidationSeverity.Info }
      },
    }),
  )
  return { ...place, name }
}

async function create(server: Server, request: NewPackage): Promise<void> {
  const { file, placeholder, listing } = resultOf(await server.request('skillwright/new', request))
  const document = await vscode.workspace.openTextDocument(vscode.Uri.file(file))
  const selection = new vscode.Range(document.positionAt(placeholder.start), document.positionAt(placeholder.end))
  // The file comes first, because the user may start typing at once.
  await showText(document.uri, { preview: false, selection })
  await applyAndSave(server, listing)
}
