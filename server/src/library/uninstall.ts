import { rmdirSync } from 'node:fs'
import { Refusal, UsageError } from '../core/errors'
import { nearest } from '../core/nearest'
import { listOf, quote } from '../core/phrases'
import { maskSecrets } from '../core/secrets'
import { digestOf } from '../files/file-tree'
import { FolderReader } from '../files/folder-reader'
import {
  INTO_ARCHIVE,
  ancestry,
  baseName,
  isWithin,
  joinPath,
  parentOf,
  relativePath,
  toEnginePath,
} from '../files/paths'
import { DOCUMENT_NAME } from '../open-science/skill-document'
import { type InstallRecords, readInstallRecords } from '../workspace/install-records'
import { applyChange, asOnlyWriter, emptyChange } from './change'
import type {
  Applied,
  HostPlace,
  PlaceSummary,
  SkillUninstall,
  UninstallPlanSummary,
  UninstallRequest,
} from './delivery-types'
import { type HostFolder, INSTALL_HOSTS, hostFolderOf } from './host-folder'
import type { LibraryOptions } from './library'
import { BACKUPS, isOccupied, placeIn, unfinishedWarnings } from './locations'
import { type Occupant, occupantOf } from './occupant'
import { putInstallRecords } from './put-install-records'
import { refusalOf, revisionOf } from './revision'
import { attemptTidying } from './writer-lock'

interface PlannedUninstall {
  row: SkillUninstall
  occupant?: Occupant
  /** The backup of what this copy replaced, relative to the root. */
  returning?: string
}

export const previewUninstall = (request: UninstallRequest): UninstallPlanSummary =>
  planUninstall(hostFolderOf(request), request).summary

export async function uninstallSkills(
  request: UninstallRequest,
  options: LibraryOptions = {},
): Promise<UninstallPlanSummary & Applied> {
  const place = hostFolderOf(request)
  return asOnlyWriter(place.root, async () => {
    const { summary, skills, records } = planUninstall(place, request)
    const refused = refusalOf({ ...summary, refusal: null }, request.expect)
    if (refused) return { ...summary, refused, backup: null }
    const [change, after] = [emptyChange('uninstall'), new Map(records)]
    for (const { row, occupant, returning } of skills) {
      if (row.action !== 'remove' || row.path === null) continue
      const path = relativePath(place.root, row.path)
      after.delete(path)
      if (occupant && (occupant.state === 'edited' || occupant.extras.length > 0)) change.displaced.push(path)
      else change.discarded.push(path)
      if (returning !== undefined) change.moves.push({ from: returning, to: path })
    }
    putInstallRecords(change, place, records, after)
    const backup = await applyChange(place.root, { ...change, outlastsKill: change.moves.length > 0 }, options)
    for (const { from } of change.moves) dropEmptiedBackup(place.root, from)
    return { ...summary, refused, backup }
  })
}

function dropEmptiedBackup(root: string, restored: string): void {
  for (const folder of ancestry(parentOf(restored)))
    if (isWithin(BACKUPS, folder)) attemptTidying(() => rmdirSync(placeIn(root, folder)))
}

function installedIn({ root, folder }: HostFolder, records: InstallRecords): PlaceSummary['installed'] {
  return [...records]
    .filter(([path]) => parentOf(path) === relativePath(root, folder) && /^[^.]/.test(baseName(path)))
    .map(([path, { source }]) => ({ name: baseName(path), source }))
}

function planUninstall(
  place: HostFolder,
  { names, force }: UninstallRequest,
): { summary: UninstallPlanSummary; skills: PlannedUninstall[]; records: InstallRecords } {
  const { host, folder, root } = place
  const records = readInstallRecords(root)
  const copies = installedIn(place, records)
  const installed = copies.map(({ name }) => name)

  /** A path means the installed copy at that path, or the copies that were installed from it. */
  function namesFor(given: string): string[] {
    if (given === '' || installed.includes(given)) return [given]
    const path = toEnginePath(given)
    const meant = copies.filter(
      ({ name, source }) =>
        path === joinPath(folder, name) ||
        [path, path + INTO_ARCHIVE].some((origin) => isWithin(origin, `${source}/${DOCUMENT_NAME}`)),
    )
    return meant.length > 0 ? meant.map(({ name }) => name) : [given]
  }

  function planSkill(name: string): PlannedUninstall {
    const path = joinPath(folder, name)
    const row = (action: SkillUninstall['action'], reason = ''): SkillUninstall => ({
      name: maskSecrets(name),
      path: action === 'refused' ? null : path,
      action,
      reason,
    })
    const isKnown = installed.includes(name)
    const record = records.get(relativePath(root, path))
    const occupant = isKnown && isOccupied(path) ? occupantOf(path, record) : undefined
    if (!isKnown || occupant?.state === 'foreign') {
      const isThere = new FolderReader().has(folder, name)
      return {
        row: row('refused', isThere ? 'Skillwright did not install it, so it stays.' : absence(name, installed)),
      }
    }
    const kept = record?.replaced
    const returning =
      kept !== undefined && isWithin(BACKUPS, kept) && isOccupied(joinPath(root, kept)) ? kept : undefined
    const isEdited = occupant?.state === 'edited'
    const facts = [
      ...(occupant ? [] : ['Its folder was already gone.']),
      ...(isEdited ? ['It has been edited since it was installed.'] : []),
      ...(returning === undefined ? [] : ['What was there before it was installed will be put back.']),
    ]
    return { row: row(isEdited && !force ? 'conflict' : 'remove', facts.join(' ')), occupant, returning }
  }

  const skills = [...new Set(names.flatMap(namesFor))].map(planSkill)
  const rows = skills.map(({ row }) => row)
  const facts = skills.map(({ row, occupant }) => [row.name, occupant?.state, occupant && digestOf(occupant.tree)])
  const warnings = unfinishedWarnings(root)
  const revision = revisionOf('uninstall', host.target, facts)
  return {
    summary: { host: host.target, label: host.label, folder, revision, skills: rows, warnings },
    skills,
    records,
  }
}

/** The usual causes are another host, a forgotten project and a typing mistake. */
function absence(name: string, installed: readonly string[]): string {
  const elsewhere = listPlaces(['.'])
    .filter((place) => place.installed.some((copy) => copy.name === name))
    .map(({ label, project }) => `for ${label} in ${project === undefined ? 'your home folder' : 'this project'}`)
  const meant = nearest(name, installed)
  const hint =
    elsewhere.length > 0 ? ` It is installed ${listOf(elsewhere)}.` : meant ? ` Did you mean ${quote(meant)}?` : ''
  return `Nothing of this name is installed here.${hint}`
}

/** Every host's place for the user, and then those in these projects. */
export function listPlaces(projects: readonly string[]): PlaceSummary[] {
  return [undefined, ...projects].flatMap((project) =>
    INSTALL_HOSTS.filter(({ installs }) => project === undefined || installs.inProject !== undefined).map(
      ({ target, label }) => {
        const where: HostPlace = { host: target, project }
        try {
          const place = hostFolderOf(where)
          const installed = installedIn(place, readInstallRecords(place.root))
          return { ...where, label, folder: place.folder, obstacle: null, installed }
        } catch (error) {
          if (!(error instanceof Refusal || error instanceof UsageError)) throw error
          return { ...where, label, folder: null, obstacle: error.message, installed: [] }
        }
      },
    ),
  )
}
