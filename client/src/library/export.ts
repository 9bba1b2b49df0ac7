import { join } from 'node:path'
import * as vscode from 'vscode'
import type { JobParams, JobResult } from '../../../server/src/lsp/protocol'
import type { Server } from '../server'
import { Refusal, confirm } from '../shared/commands'
import { shownPath, statOrNothing } from '../shared/files'
import { offerToSave } from '../shared/saving'
import { counted, sizeText } from '../shared/wording'
import {
  announceArchive,
  confirmPlaceholders,
  confirmReplacing,
  leftOutText,
  outputFolderFor,
  wantsLicence,
} from '../shipping/output'
import { pickSkills } from './pick-skills'
import { offerHigherVersion } from './pick-version'

type Plan = JobResult<'planExport'>

const NOTES: Record<Plan['skills'][number]['relation'], string> = {
  bundled: 'in its skills folder',
  owned: 'imported with it',
  referenced: 'in this workspace',
  'built-in': 'built in, so it is only listed',
  missing: 'not in this workspace folder, so it is only listed',
}

export async function exportSpecialist(server: Server, request: JobParams<'planExport'>): Promise<void> {
  const folder = outputFolderFor(request.path)
  const planFor = (changes: Partial<typeof request>): Promise<Plan> =>
    server.runJob('planExport', { ...request, folder, ...changes }, { title: 'Preparing the export' })
  let listed = await planFor({})
  while (await offerToSave([request.path, ...listed.skills.flatMap(({ path }) => path ?? [])]))
    listed = await planFor({})
  const skills = await pickSkills(
    `Export ${listed.specialist.name ?? shownPath(request.path)}`,
    'Tick the Skills to put in the archive',
    listed.skills.map(({ name, relation, path, included }) => ({
      name,
      note: NOTES[relation],
      isPicked: included,
      isLocked: path === null,
    })),
  )

  let plan = await planFor({ skills })
  if (plan.refusal !== null) throw new Refusal(plan.refusal)
  await confirmPlaceholders(plan.preview, 'Export')
  // A licence counts as content, so it is settled before the version.
  const addLicence = await wantsLicence(plan.preview, 'Export')
  if (addLicence) plan = await planFor({ skills, addLicence })
  const raised = await offerHigherVersion(plan, (version) => planFor({ skills, addLicence, version }))
  const version = raised?.specialist.version ?? undefined
  // The saved manifest may hold another version, so the export starts again.
  if (raised && (await offerToSave([`${request.path}/manifest.json`], 'change')))
    return exportSpecialist(server, request)
  if (raised) plan = { ...raised, revision: plan.revision }
  const earlier = plan.preview.cautions.flatMap(({ kind, message }) => (kind === 'earlier-archives' ? message : []))
  const warnings = [...plan.warnings, ...earlier]
  if (warnings.length > 0) await confirm('Export with these warnings?', warnings.join('\n\n'), 'Export')

  const output = join(folder, plan.fileName)
  const replace = await confirmReplacing((await statOrNothing(vscode.Uri.file(output))) ? [output] : [])
  const params = { ...request, skills, version, addLicence, folder, replace, expect: plan.revision }
  const { written, refused } = await server.runJob('exportSpecialist', params, { title: 'Exporting' })
  if (!written) throw new Refusal(refused?.message)
  // The dialog has already named the Skills that stay behind.
  const faults = plan.preview.diagnostics.filter(
    ({ severity, code }) => severity === 'warning' && code !== 'specialist/unknown-skill',
  ).length
  const facts = [
    counted(skills.length, 'Skill'),
    sizeText(written.size),
    ...(faults > 0 ? [counted(faults, 'warning')] : []),
  ]
  const problems = { 'Show Problems': () => vscode.commands.executeCommand('workbench.actions.view.problems') }
  const message = `Wrote ${shownPath(written.path)} (${facts.join(', ')}).${leftOutText(plan.preview)}`
  void announceArchive(message, written.path, plan.preview, faults > 0 ? problems : {})
}
