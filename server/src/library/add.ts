import { Refusal } from '../core/errors'
import { baseName, parentOf, toEnginePath } from '../files/paths'
import { MemoryFile } from '../files/tree-file'
import { PROFILE_NAME } from '../open-science/specialist-files'
import { isReadableFolder } from '../workspace/check'
import { folderKind, isMarkerName } from '../workspace/discovery'
import { Workspace } from '../workspace/workspace'
import { applyChange, asOnlyWriter, emptyChange, putRecord, putTree } from './change'
import type { AddRequest, Applied, CopyPlanSummary } from './delivery-types'
import { Library, type LibraryOptions } from './library'
import { hasOpenChange } from './locations'
import { planAdd } from './plan-add'
import { refusalOf } from './revision'
import { isCopied } from './skill-copies'

/** The Specialist's own folder serves as the library, so that it may lie anywhere. */
function specialistFolder(given: string): string {
  const path = toEnginePath(given)
  const folder = !isReadableFolder(given) && isMarkerName(baseName(path)) ? parentOf(path) : path
  if (hasOpenChange(folder) || folderKind(folder, new Workspace({}).searcher()) === 'specialist') return folder
  throw new Refusal(
    `${baseName(folder)} is not the folder of a Specialist. Give the Specialist first, and then the Skills.`,
  )
}

export const previewAddition = async (request: AddRequest, options: LibraryOptions = {}): Promise<CopyPlanSummary> =>
  (await planAdd(new Library(specialistFolder(request.specialist), options), request, options)).summary

export async function addSkills(request: AddRequest, options: LibraryOptions = {}): Promise<CopyPlanSummary & Applied> {
  const root = specialistFolder(request.specialist)
  return asOnlyWriter(root, async () => {
    const library = new Library(root, options)
    const { summary, skills, profile } = await planAdd(library, request, options)
    const refused = refusalOf(summary, request.expect)
    if (refused) return { ...summary, refused, backup: null }
    const change = emptyChange('add')
    for (const { row, tree, replacement } of skills) {
      if (isCopied(row) && row.destination !== null)
        putTree(change, library.relative(row.destination), tree, replacement)
    }
    if (profile) putRecord(change, PROFILE_NAME, new MemoryFile(profile))
    return { ...summary, refused, backup: await applyChange(root, change, options) }
  })
}
