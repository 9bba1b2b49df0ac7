import { Refusal, UsageError } from '../core/errors'
import { nearest } from '../core/nearest'
import { quote } from '../core/phrases'
import { maskSecrets } from '../core/secrets'
import { digestOf } from '../files/file-tree'
import { FolderReader } from '../files/folder-reader'
import { baseName, joinPath, parentOf, relativePath } from '../files/paths'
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
import {
  type InstallRecords,
  type Occupant,
  occupantOf,
  putInstallRecords,
  readInstallRecords,
} from './install-records'
import type { LibraryOptions } from './library'
import { BACKUPS, isOccupied, unfinishedWarnings } from './locations'
import { refusalOf, revisionOf } from './revision'

interface PlannedUninstall {
  row: SkillUninstall
  occupant?: Occupant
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
    for (const { row, occupant } of skills) {
      if (row.action !== 'remove' || row.path === null) continue
      const path = relativePath(place.root, row.path)
      after.delete(path)
      if (occupant && (occupant.state === 'edited' || occupant.extras.length > 0)) change.displaced.push(path)
      else change.discarded.push(path)
    }
    putInstallRecords(change, records, after)
    return { ...summary, refused, backup: await applyChange(place.root, change, options) }
  })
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
  const installed = installedIn(place, records).map(({ name }) => name)

  function planSkill(name: string): PlannedUninstall {
    const path = joinPath(folder, name)
    const row = (action: SkillUninstall['action'], reason = ''): SkillUninstall => ({
      name: maskSecrets(name),
      path: action === 'refused' ? null : path,
      action,
      reason,
    })
    const isKnown = installed.includes(name)
    const occupant = isKnown && isOccupied(path) ? occupantOf(path, records.get(relativePath(root, path))) : undefined
    if (!isKnown || occupant?.state === 'foreign') {
      const meant = nearest(name, installed)
      const isThere = name === baseName(name) && isOccupied(path)
      const absent = `Nothing of this name is installed here.${meant ? ` Did you mean ${quote(meant)}?` : ''}`
      return { row: row('refused', isThere ? 'Skillwright did not install it, so it stays.' : absent) }
    }
    if (occupant?.state !== 'edited')
      return { row: row('remove', occupant ? '' : 'Its folder was already gone.'), occupant }
    return { row: row(force ? 'remove' : 'conflict', 'It has been edited since it was installed.'), occupant }
  }

  const skills = [...new Set(names)].map(planSkill)
  const rows = skills.map(({ row }) => row)
  const facts = skills.map(({ row, occupant }) => [row.name, occupant?.state, occupant && digestOf(occupant.tree)])
  const warnings = [...unfinishedWarnings(root), ...rows.flatMap((row) => earlierOccupant(root, row))]
  const revision = revisionOf('uninstall', host.target, facts)
  return {
    summary: { host: host.target, label: host.label, folder, revision, skills: rows, warnings },
    skills,
    records,
  }
}

/** Uninstalling does not bring back what an install replaced, so it says where that is. */
function earlierOccupant(root: string, { name, path, action }: SkillUninstall): string[] {
  if (action !== 'remove' || path === null) return []
  const backups = joinPath(root, BACKUPS)
  const kept = new FolderReader()
    .listOrNothing(backups)
    .filter((entry) => /-install(-\d+)?$/.test(entry.name))
    .map((entry) => `${backups}/${entry.name}/${relativePath(root, path)}`)
    .filter(isOccupied)
  return kept.map((backup) => `An earlier ${quote(name)} that an install replaced is still in ${backup}.`)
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
