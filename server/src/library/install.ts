import type { FileTree } from '../files/file-tree'
import { relativePath } from '../files/paths'
import type { TreeFile } from '../files/tree-file'
import { type Change, applyChange, asOnlyWriter, emptyChange, overwriteFile, putTree } from './change'
import { differences, skillDigest } from './content'
import type { Applied, InstallPlanSummary, InstallRequest } from './delivery-types'
import { type HostFolder, hostFolderOf } from './host-folder'
import { newBackup } from './journal'
import type { LibraryOptions } from './library'
import { fitsBeside } from './occupant'
import { type InstallPlan, planInstall } from './plan-install'
import { putInstallRecords } from './put-install-records'
import { refusalOf } from './revision'
import { isCopied, isSameCopy, staysOut } from './skill-copies'

export const previewInstall = async (
  request: InstallRequest,
  options: LibraryOptions = {},
): Promise<InstallPlanSummary> => (await planInstall(hostFolderOf(request), request, options)).summary

export async function installSkills(
  request: InstallRequest,
  options: LibraryOptions = {},
): Promise<InstallPlanSummary & Applied> {
  const place = hostFolderOf(request)
  return asOnlyWriter(place.root, async () => {
    const plan = await planInstall(place, request, options)
    const refused = refusalOf(plan.summary, request.expect)
    const backup = refused ? null : await applyChange(place.root, changeOf(place, plan), options)
    return { ...plan.summary, refused, backup }
  })
}

/** A host never reads a mixture of two versions: either one file is overwritten, or the folder is swapped whole. */
function changeOf(place: HostFolder, { skills, records }: InstallPlan): Change {
  const change: Change = { ...emptyChange('install'), backup: newBackup(place.root, 'install') }
  const after = new Map(records)
  for (const { row, tree, occupant } of skills) {
    if (row.destination === null || staysOut(row)) continue
    const path = relativePath(place.root, row.destination)
    const isOurs = occupant !== undefined && occupant.state !== 'foreign'
    const replaced = occupant && !isOurs ? `${change.backup}/${path}` : records.get(path)?.replaced
    if (isCopied(row) || isOurs) after.set(path, { source: row.source, digest: skillDigest(tree), replaced })
    if (!isCopied(row)) continue
    const edit = row.action === 'update' && occupant && onlyEdit(occupant.tree, tree)
    if (edit) {
      overwriteFile(change, `${path}/${edit.path}`, edit.file)
      continue
    }
    putTree(change, path, tree)
    if (!occupant) continue
    change.outlastsKill = true
    const carried = isOurs ? occupant.extras.filter((extra) => fitsBeside(tree, extra)) : []
    change.carried.push(...carried.map((extra) => `${path}/${extra}`))
    if (row.action === 'update' && carried.length === occupant.extras.length) change.discarded.push(path)
    else change.displaced.push(path)
  }
  putInstallRecords(change, place, records, after)
  return change
}

/** The one file whose content differs, where nothing else does. That is what a save usually changes. */
function onlyEdit(held: FileTree, tree: FileTree): { path: string; file: TreeFile } | undefined {
  const [path, ...others] = differences(held, tree).map((difference) => difference.path)
  const file = path !== undefined && others.length === 0 && held.files.has(path) && tree.files.get(path)
  const isRestSame = file && isSameCopy({ ...held, files: new Map(held.files).set(path, file) }, tree)
  return isRestSame ? { path, file } : undefined
}
