import { existsSync, mkdtempSync, rmdirSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { caseBlindKey } from '../../server/src/files/paths'
import { unwritableCause } from '../../server/src/files/windows-names'
import type { Files } from './sandbox'

const probe = mkdtempSync(join(tmpdir(), 'skillwright-case-'))
/** As the usual disks of Windows and macOS do. */
export const DISK_IGNORES_CASE = existsSync(probe.replace('skillwright-case-', 'SKILLWRIGHT-CASE-'))
rmdirSync(probe)

/** Whether a sandbox on this computer can have these files. Some rules are about files that it cannot. */
export function diskCanHold(files: Files): boolean {
  const paths = Object.keys(files).map((path) => path.replace('*', '0'))
  if (DISK_IGNORES_CASE && new Set(paths.map(caseBlindKey)).size < paths.length) return false
  if (process.platform !== 'win32') return true
  const hasLink = Object.values(files).some((sample) => typeof sample === 'object' && 'linkTo' in sample)
  return !hasLink && !paths.some((path) => path.includes('\\') || unwritableCause(path))
}
