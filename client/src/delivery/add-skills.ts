import * as vscode from 'vscode'
import type { JobResult, PackageSummary } from '../../../server/src/lsp/protocol'
import type { Server } from '../server'
import { Refusal, answerTo, confirm, plainText } from '../shared/commands'
import { enginePathOf, shownPath } from '../shared/files'
import { offerToSave } from '../shared/saving'
import { type Subject, nameOf, resolvePackage } from '../shared/subjects'
import { counted, someOf } from '../shared/wording'
import { backupSentence, sentences } from './places'

type Plan = JobResult<'planAdd'>

const MAX_LISTED_SKILLS = 8
const ELSEWHERE = { label: '$(folder-opened) From another folder…', alwaysShow: true, path: undefined }

export async function addSkills(server: Server, subject: Subject): Promise<void> {
  const specialist = await resolvePackage(server, subject, ['specialist'])
  const request = { specialist: specialist.path, paths: await pickSkills(server, specialist) }
  const makePlan = (): Promise<Plan> => server.runJob('planAdd', request, { title: 'Checking the Skills' })
  await offerToSave(request.paths)
  await offerToSave([`${specialist.path}/specialist.json`], 'change')
  let plan = await makePlan()
  const conflictsIn = ({ skills }: Plan): Plan['skills'] => skills.filter(({ action }) => action === 'conflict')
  if (
    await offerToSave(
      conflictsIn(plan).flatMap(({ destination }) => destination ?? []),
      'change',
    )
  )
    plan = await makePlan()
  if (plan.refusal !== null) throw new Refusal(plan.refusal)

  const refused = plan.skills.filter(({ action }) => action === 'refused')
  const reasons = refused.slice(0, MAX_LISTED_SKILLS).map(({ name, reason }) => `${name}: ${reason}`)
  if (refused.length === plan.skills.length) throw new Refusal(`Nothing was added. ${reasons.join(' ')}`)
  if (refused.length > 0)
    await confirm(
      `${counted(refused.length, 'Skill')} cannot be added. Add the rest?`,
      reasons.join('\n\n'),
      'Add the Rest',
    )
  if (plan.warnings.length > 0) await confirm('Add with these warnings?', plan.warnings.join('\n\n'), 'Add')
  const force = await isToReplace(conflictsIn(plan).map(({ name }) => name))

  const outcome = await server.runJob('add', { ...request, force, expect: plan.revision }, { title: 'Adding' })
  if (outcome.refused) throw new Refusal(outcome.refused.message)
  const added = outcome.skills.filter(({ action }) => action !== 'refused' && action !== 'conflict')
  const names = someOf(added.map(({ name }) => name))
  const message = sentences(
    added.length > 0 ? `${nameOf(specialist)} now includes and lists ${names}.` : 'Nothing was added.',
    ...added
      .flatMap(({ name, action, reason }) => (action === 'copy' && reason ? `${name}: ${reason}` : []))
      .slice(0, 2),
    backupSentence(outcome.backup),
    ...outcome.warnings.filter((warning) => !plan.warnings.includes(warning)),
  )
  void vscode.window.showInformationMessage(plainText(message))
}

async function pickSkills(server: Server, specialist: PackageSummary): Promise<string[]> {
  const skills = (await server.request('skillwright/packages', null)).filter(({ kind }) => kind === 'skill')
  const bundled = new Set(skills.filter(({ owner }) => owner === specialist.path).map(nameOf))
  const items = skills
    .filter(({ owner }) => owner !== specialist.path)
    .map((skill) => ({
      label: nameOf(skill),
      description: shownPath(skill.path) + (bundled.has(nameOf(skill)) ? ' · already included' : ''),
      path: skill.path,
    }))
  if (items.length === 0) return browse()
  const title = `Add Skills to ${nameOf(specialist)}`
  const options = {
    title,
    placeHolder: 'Tick the Skills to copy into it',
    canPickMany: true,
    matchOnDescription: true,
  } as const
  const picked = await answerTo(vscode.window.showQuickPick([...items, ELSEWHERE], options))
  if (picked.length === 0) throw new Refusal('Tick at least one Skill.')
  return [...picked.flatMap(({ path }) => path ?? []), ...(picked.includes(ELSEWHERE) ? await browse() : [])]
}

async function browse(): Promise<string[]> {
  const options = { canSelectFiles: false, canSelectFolders: true, canSelectMany: true, openLabel: 'Add' }
  const title = 'Choose Skills, or a folder with Skills under it'
  return (await answerTo(vscode.window.showOpenDialog({ ...options, title }))).map(enginePathOf)
}

async function isToReplace(names: string[]): Promise<boolean> {
  if (names.length === 0) return false
  const question = `Replace the included ${someOf(names, MAX_LISTED_SKILLS)}?`
  const detail =
    'The Specialist already includes a different Skill of the same name. What is replaced is kept in a backup.'
  return (
    (await answerTo(vscode.window.showWarningMessage(question, { modal: true, detail }, 'Replace', 'Keep'))) ===
    'Replace'
  )
}
