import { MemoryFile } from '../files/tree-file'
import { INSTALL_RECORDS, type InstallRecords, installRecordsText } from '../workspace/install-records'
import { type Change, putRecord } from './change'
import type { HostFolder } from './host-folder'

/** The record changes in the same step as the copies. */
export function putInstallRecords(
  change: Change,
  place: HostFolder,
  before: InstallRecords,
  after: InstallRecords,
): void {
  const text = installRecordsText(after, place)
  if (text === installRecordsText(before, place)) return
  if (after.size === 0) change.discarded.push(INSTALL_RECORDS)
  else putRecord(change, INSTALL_RECORDS, new MemoryFile(text))
}
