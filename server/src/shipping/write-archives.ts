import { writeZip } from '../archive/write-zip'
import { formatLimit } from '../core/budget'
import { Refusal } from '../core/errors'
import type { TaskControl } from '../core/task'
import { Draft, refuseExisting } from '../files/atomic-write'
import { DiskFile, statOrNothing } from '../files/disk-file'
import { baseName } from '../files/paths'
import { MAX_CHECKED_BYTES } from '../files/tree-file'
import { checksumsText, refuseLinkToOtherText } from './checksums'
import { refuseToReplaceOwnFile } from './outputs'
import type { PlannedArchive } from './pack'
import type { PackagePlan } from './plan'
import type { PackageOutcome } from './preview-types'

export interface WriteOptions extends TaskControl {
  replace: boolean
  /** A file that is to list the archives' checksums. */
  checksums?: string
}

/** No archive takes its name until all are whole, so a refusal or a cancellation leaves nothing. */
export async function writeArchives(
  archives: readonly (Omit<PlannedArchive, 'holds'> & { path: string })[],
  options: WriteOptions,
): Promise<PackageOutcome['written']> {
  const { checksums } = options
  for (const path of [...archives.map((archive) => archive.path), ...(checksums === undefined ? [] : [checksums])]) {
    const existing = statOrNothing(path)
    if (existing && !existing.isFile())
      throw new Refusal(`${baseName(path)} is not an ordinary file, so it was not replaced.`)
    if (existing && !options.replace) refuseExisting(path)
  }
  if (checksums !== undefined) refuseLinkToOtherText(checksums)
  for (const { path, content } of archives) {
    refuseToReplaceOwnFile(path)
    refuseChanged(content)
    refuseUnseenSecrets(content)
  }
  const drafts: Draft[] = []
  const written: PackageOutcome['written'] = []
  const digests = new Map<string, string>()
  try {
    for (const { path, content, limit } of archives) {
      const draft = new Draft(path)
      drafts.push(draft)
      const size = await writeZip(content, (piece) => draft.write(piece), options)
      refuseChanged(content)
      if (limit && size > limit.limit)
        throw new Refusal(`${baseName(path)} would be larger than the ${formatLimit(limit)} that Open-Science takes.`)
      written.push({ path, size })
      if (checksums !== undefined) digests.set(baseName(path), new DiskFile(draft.path).digest())
    }
    if (checksums !== undefined) {
      const draft = new Draft(checksums)
      drafts.push(draft)
      draft.write(checksumsText(checksums, digests))
    }
    options.signal?.throwIfAborted()
    for (const draft of drafts) draft.commit(options)
    return written
  } finally {
    for (const draft of drafts) draft.discard()
  }
}

/** What is written must be what was checked, and searched for secrets. */
function refuseChanged(content: PlannedArchive['content']): void {
  for (const [name, file] of content) {
    if (file.hasChanged()) throw new Refusal(`Nothing was written, as ${name} changed after it was checked. Try again.`)
  }
}

/** A check does not read the largest files, which only other hosts take. */
function refuseUnseenSecrets(content: PlannedArchive['content']): void {
  for (const [name, file] of content) {
    const [secret] = file.size > MAX_CHECKED_BYTES ? file.secrets() : []
    if (secret)
      throw new Refusal(
        `Nothing was written, as ${name} holds ${secret.kind}. Remove it, or list the file in .skillignore.`,
      )
  }
}

export const applyPlan = async (
  { summary, archives }: PackagePlan,
  options: WriteOptions,
): Promise<PackageOutcome> => ({
  ...summary,
  written: await writeArchives(archives, { ...options, checksums: summary.checksums?.path }),
})
