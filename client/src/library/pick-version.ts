import * as vscode from 'vscode'
import type { JobResult } from '../../../server/src/lsp/protocol'
import { Refusal, answerTo, plainText } from '../shared/commands'

type Plan = JobResult<'planExport'>
type Planner = (version: string) => Promise<Plan>

const STEPS: Record<Plan['versionOffers'][number]['step'], string> = {
  patch: 'Patch: corrections only',
  minor: 'Minor: it can do something new',
  major: 'Major: its users must change how they work',
}

/** Where the content has changed under one version, gives the plan for the version that the user picks. */
export async function offerHigherVersion(plan: Plan, planFor: Planner): Promise<Plan | undefined> {
  if (plan.versionOffers.length === 0) return undefined
  const present = plan.specialist.version
  const items = [
    ...plan.versionOffers.map(({ step, version }) => ({
      label: version,
      description: STEPS[step],
      answer: () => planFor(version),
    })),
    { label: 'Type a version…', answer: () => typeVersion(plan.suggestedVersion ?? '', planFor) },
    {
      label: `Keep ${present}`,
      description: 'Anyone who has this version cannot import the new content',
      answer: () => undefined,
    },
  ]
  const title = `The content has changed since version ${present}`
  const options = { title, placeHolder: 'Choose the version of this export', ignoreFocusOut: true }
  return (await answerTo(vscode.window.showQuickPick(items, options))).answer()
}

async function typeVersion(value: string, planFor: Planner, prompt = 'Three numbers, such as 1.4.0'): Promise<Plan> {
  const options = { title: 'The version of this export', value, prompt, ignoreFocusOut: true }
  const typed = (await answerTo(vscode.window.showInputBox(options))).trim()
  try {
    return await planFor(typed)
  } catch (error) {
    if (!(error instanceof Refusal)) throw error
    return typeVersion(typed, planFor, plainText(error.message))
  }
}
