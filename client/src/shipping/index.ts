import * as vscode from 'vscode'
import { standingOf } from '../packages/standing'
import type { Server } from '../server'
import { Refusal, answerTo, registerCommand } from '../shared/commands'
import { enginePathOf, shownPath } from '../shared/files'
import { type Subject, nameOf, resolvePackage, unlessRow, uriOf } from '../shared/subjects'
import { writeArchive } from './write-archive'

export function registerShipping(context: vscode.ExtensionContext, server: Server): void {
  // The Explorer passes its whole selection as a second argument.
  async function bundle(subject: Subject, selection: unknown, each = false): Promise<void> {
    const given = isSelection(selection) ? selection : [uriOf(unlessRow(subject)) ?? []].flat()
    const [first, ...rest] = given.length > 0 ? given.map(enginePathOf) : await pickSkills(server, each)
    if (first === undefined) throw new Refusal('Choose at least one Skill.')
    await writeArchive(server, { paths: [first, ...rest], layout: each ? 'each' : undefined })
  }
  registerCommand(context, 'packageBundle', (subject: Subject, selection: unknown) => bundle(subject, selection))
  registerCommand(context, 'packageEach', (subject: Subject, selection: unknown) => bundle(subject, selection, true))
  registerCommand(context, 'package', async (subject: Subject, selection: unknown) =>
    isSelection(selection)
      ? bundle(subject, selection)
      : writeArchive(server, { paths: [(await resolvePackage(server, subject, ['skill', 'specialist'])).path] }),
  )
}

const isSelection = (value: unknown): value is vscode.Uri[] =>
  Array.isArray(value) && value.length > 1 && value.every((each) => each instanceof vscode.Uri)

async function pickSkills(server: Server, each: boolean): Promise<string[]> {
  const skills = (await server.request('skillwright/packages', null)).filter(({ kind }) => kind === 'skill')
  const isAllBundled = skills.every(({ owner }) => owner)
  const items = skills
    .map((skill) => {
      const { level, text } = standingOf(skill)
      const description = level === 'error' ? `$(error) ${text} · ${shownPath(skill.path)}` : shownPath(skill.path)
      return {
        label: nameOf(skill),
        description,
        picked: level !== 'error' && (isAllBundled || !skill.owner),
        path: skill.path,
      }
    })
    .sort((a, b) => Number(a.picked) - Number(b.picked))
  if (items.length === 0) throw new Refusal('There is no Skill in this workspace.')
  const options = {
    canPickMany: true,
    matchOnDescription: true,
    placeHolder: each ? 'Choose the Skills that get an archive each' : 'Choose the Skills of the bundle',
  } as const
  return (await answerTo(vscode.window.showQuickPick(items, options))).map(({ path }) => path)
}
