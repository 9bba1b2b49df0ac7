import * as vscode from 'vscode'
import type { JobParams, JobResult, PackageKind } from '../../../server/src/lsp/protocol'
import type { Server } from '../server'
import { answerTo, confirm, plainText, registerCommand, requireTrust } from '../shared/commands'
import { showRefusal } from '../shared/faults'
import { enginePathOf, shownPath } from '../shared/files'
import { offerToSave } from '../shared/saving'
import { KIND_LABELS, type Subject, nameOf, resolvePackage } from '../shared/subjects'
import { showText } from '../shared/tabs'

type Submission = JobResult<'submit'>
type Question = Submission['questions'][number]

export function registerSubmission(context: vscode.ExtensionContext, server: Server): void {
  registerCommand(context, 'submit', async (subject: Subject, checkout: unknown) => {
    requireTrust('Preparing a submission runs Git')
    const chosen = await resolvePackage(server, subject, ['skill', 'specialist'])
    await offerToSave([chosen.path])
    const memory = `checkout.${chosen.kind}`
    const into =
      checkout instanceof vscode.Uri
        ? enginePathOf(checkout)
        : await pickCheckout(chosen.kind, context.globalState.get<string>(memory))
    const submission = await submitAsking(server, { path: chosen.path, into }, nameOf(chosen))
    await context.globalState.update(memory, into)
    if (submission.written) await showSteps(submission, submission.written)
    else
      void showRefusal(
        submission.refusal ?? '',
        submission.diagnostics.filter(({ severity }) => severity === 'error'),
      )
  })
}

async function pickCheckout(kind: PackageKind, last: string | undefined): Promise<string> {
  const title = `Your clone of github.com/aipoch/openscience-${kind}-marketplace`
  const items = [
    ...(last === undefined ? [] : [{ label: shownPath(last), description: 'Used last time', path: last }]),
    { label: '$(folder-opened) Choose the folder…', description: '', path: undefined },
  ]
  const placeHolder = `The submission is written into a clone of the ${KIND_LABELS[kind]} marketplace. Nothing is sent.`
  const { path } = await answerTo(vscode.window.showQuickPick(items, { title, placeHolder }))
  if (path !== undefined) return path
  const options = { title, canSelectFiles: false, canSelectFolders: true, openLabel: 'Write Here' }
  return enginePathOf(await answerTo(vscode.window.showOpenDialog(options).then((folders) => folders?.[0])))
}

/** Tries again with each answer, until the submission is written or something else stands in the way. */
async function submitAsking(server: Server, request: JobParams<'submit'>, name: string): Promise<Submission> {
  // The last submission is left open for the author to edit, and the next one is made from it and replaces it.
  await offerToSave([request.into], 'change')
  const submission = await server.runJob('submit', request, { title: `Preparing ${plainText(name)}` })
  const { questions, canReplace, refusal } = submission
  if (canReplace) {
    await confirm(
      'Replace the submission of this version?',
      `${refusal} Replace it only if it is not published yet.`,
      'Replace',
    )
    return submitAsking(server, { ...request, replace: true }, name)
  }
  if (questions.length === 0) return submission
  const answers = { ...request.answers }
  for (const [index, question] of questions.entries())
    answers[question.key] = await ask(question, `Submit ${name} (${index + 1}/${questions.length})`)
  return submitAsking(server, { ...request, answers }, name)
}

function ask({ prompt, problem, suggestion, choices, maxLength = Infinity }: Question, title: string): Promise<string> {
  const common = { title, ignoreFocusOut: true }
  if (choices) return answerTo(vscode.window.showQuickPick(choices, { ...common, placeHolder: prompt }))
  function validateInput(text: string): string | undefined {
    const { length } = [...text.trim()]
    if (length > maxLength) return `${prompt} has ${length} characters. The limit is ${maxLength}.`
    return length === 0 ? `${prompt} may not be blank.` : undefined
  }
  const isTooLong = [...(suggestion ?? '')].length > maxLength
  const about = plainText(
    `${prompt}. ${isTooLong ? `Shorten it for the marketplace, where the limit is ${maxLength} characters.` : (problem ?? '')}`.trimEnd(),
  )
  return answerTo(vscode.window.showInputBox({ ...common, prompt: about, value: suggestion, validateInput }))
}

async function showSteps(
  { diagnostics, notes, steps }: Submission,
  written: NonNullable<Submission['written']>,
): Promise<void> {
  const { id, version, config, isNew, backup } = written
  await showText(vscode.Uri.file(config))
  const numbered = steps.map((step, index) => `${index + 1}. ${step}`)
  const warnings = diagnostics.flatMap(({ severity, hosts, message }) =>
    severity === 'warning' && hosts?.marketplace ? message : [],
  )
  const remarks = [...warnings, ...notes, ...(backup ? [`What it replaced is in ${shownPath(backup)}.`] : [])]
  const detail = [...remarks, 'Nothing has been sent. These steps remain:', ...numbered].join('\n\n')
  const title = isNew ? `Wrote the submission of ${id} ${version}` : `The submission of ${id} ${version} is up to date`
  const [copy, close] = [{ title: 'Copy Steps' }, { title: 'Close', isCloseAffordance: true }]
  if ((await vscode.window.showInformationMessage(title, { modal: true, detail }, copy, close)) === copy)
    await vscode.env.clipboard.writeText(numbered.join('\n'))
}
