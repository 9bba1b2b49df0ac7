import { lstatSync, readlinkSync } from 'node:fs'
import { blockersOf } from '../core/gate'
import { quote } from '../core/phrases'
import { maskSecrets } from '../core/secrets'
import { statOrNothing } from '../files/disk-file'
import { digestOf } from '../files/file-tree'
import { baseName, isWithin, joinPath, relativePath } from '../files/paths'
import { realPathOf } from '../files/select-files'
import { type InstallRecords, readInstallRecords } from '../workspace/install-records'
import { Workspace } from '../workspace/workspace'
import type { InstallPlanSummary, InstallRequest } from './delivery-types'
import type { HostFolder } from './host-folder'
import type { LibraryOptions } from './library'
import { escapeFrom, isOccupied, isRealFolder, isVacant, unfinishedWarnings } from './locations'
import { type Occupant, occupantOf } from './occupant'
import {
  type OutgoingSkill,
  type PlannedCopy,
  isCopied,
  isSameCopy,
  plannedCopy,
  revisionOfCopies,
  staysOut,
} from './skill-copies'
import { checkForHost } from './skills-for-host'

export interface PlannedInstall extends PlannedCopy {
  occupant?: Occupant
}

export interface InstallPlan {
  summary: InstallPlanSummary
  skills: PlannedInstall[]
  records: InstallRecords
}

/** Says what an install would do to a host's folder. It writes nothing. */
export async function planInstall(
  place: HostFolder,
  request: InstallRequest,
  options: LibraryOptions,
): Promise<InstallPlan> {
  const { host, folder, root } = place
  const { skills: outgoing, packages, diagnostics, warnings } = await checkForHost(request.paths, host, options)
  const records = readInstallRecords(root)
  const skills = outgoing.map((skill) => planSkill(skill, place, records, request))
  const rows = skills.map(({ row }) => row)
  const installed = rows.filter((row) => !staysOut(row))
  const first = installed.find(isCopied) ?? installed[0]
  const it = installed.length > 1 ? 'one of them' : 'it'
  const { usage, caveat, documentedRoute = '' } = host.installs
  const isBlocked = isOccupied(folder) && !statOrNothing(folder)?.isDirectory()
  return {
    skills,
    records,
    summary: {
      host: host.target,
      label: host.label,
      folder,
      revision: revisionOfCopies('install', skills, host.target),
      packages,
      diagnostics,
      blockers: blockersOf(diagnostics, 'send'),
      skills: rows,
      warnings: [...unfinishedWarnings(root), ...warnings, ...rivalWarnings(place, skills, records)],
      refusal: isBlocked
        ? `${folder} is not a folder. Move it first.`
        : (escapeFrom(root, relativePath(root, folder)) ?? null),
      usage: first ? usage.replace('{it}', it).replaceAll('{name}', () => first.name) : null,
      caveat: caveat === undefined ? null : `${caveat} ${documentedRoute}`.trim(),
    },
  }
}

function planSkill(
  skill: OutgoingSkill,
  { host, folder, root }: HostFolder,
  records: InstallRecords,
  { force, formerSources = [] }: InstallRequest,
): PlannedInstall {
  if (skill.fault !== undefined) return plannedCopy(skill, 'refused', null, skill.fault)
  const destination = joinPath(folder, skill.name)
  if (isVacant(destination)) return plannedCopy(skill, 'copy', destination)

  const [source, target] = [skill.tree.root, destination].map((path) => statOrNothing(path) && realPathOf(path))
  if (target && source === target && (isRealFolder(destination) || !host.installs.skipsLinks)) {
    return plannedCopy(skill, 'unchanged', destination, `${host.label} already reads this Skill from its own folder.`)
  }
  if (target && source && isRealFolder(destination) && isWithin(target, source)) {
    return plannedCopy(
      skill,
      'refused',
      null,
      'It lies inside the folder that its copy would replace. Move it out first.',
    )
  }

  const record = records.get(relativePath(root, destination))
  const occupant = occupantOf(destination, record, skill.tree)
  const known = { occupant, facts: [occupant.state, digestOf(occupant.tree)] }
  if (isSameCopy(occupant.tree, skill.tree)) return { ...plannedCopy(skill, 'unchanged', destination), ...known }
  if (occupant.state === 'as-installed' && record && [skill.tree.root, ...formerSources].includes(record.source)) {
    return { ...plannedCopy(skill, 'update', destination), ...known }
  }
  if (occupant.state === 'as-installed') {
    const reason = `The copy that is there came from ${maskSecrets(record?.source ?? '')}.`
    return { ...plannedCopy(skill, 'replace', destination, reason), ...known }
  }
  const reason =
    occupant.state === 'edited'
      ? 'The copy that is there has been edited since it was installed.'
      : `${strangerAt(destination)} is already there, and Skillwright did not install it.`
  return { ...plannedCopy(skill, force ? 'replace' : 'conflict', destination, reason), ...known }
}

function strangerAt(path: string): string {
  if (isRealFolder(path)) return 'A folder with other files'
  return lstatSync(path).isSymbolicLink() ? `A link to ${maskSecrets(readlinkSync(path))}` : 'A file'
}

/** Other folders that the host may take for a Skill that is new there. */
function rivalWarnings(
  { host, base, folder, root }: HostFolder,
  skills: PlannedInstall[],
  records: InstallRecords,
): string[] {
  const arriving = skills.flatMap(({ row }) => (row.action === 'copy' ? row : []))
  if (arriving.length === 0) return []
  const { preferred, skills: skillsFolder } = host.installs
  const searched = [folder, ...(preferred === undefined ? [] : [joinPath(base, `${preferred}/${skillsFolder}`)])]
  const workspace = new Workspace({})
  for (const each of searched.filter(isRealFolder)) Array.from(workspace.search(each))
  return arriving.flatMap(({ name, source }) => [
    ...workspace.catalog.named('skill', name).map(({ path }) => {
      const effect = isWithin(folder, path) ? 'may use either' : 'will use that one'
      return `${maskSecrets(path)} is also named ${quote(name)}, and ${host.label} ${effect}.`
    }),
    ...[...records]
      .filter(
        ([path, record]) => record.source === source && baseName(path) !== name && isOccupied(joinPath(root, path)),
      )
      .map(
        ([path]) =>
          `${quote(baseName(path))} was installed from the same folder. If you have renamed it, uninstall the old name.`,
      ),
  ])
}
