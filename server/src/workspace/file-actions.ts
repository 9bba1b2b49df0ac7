import { lstatSync, mkdirSync } from 'node:fs'
import type { FileAction } from '../core/diagnostic'
import { refuseExisting, writeAtomically } from '../files/atomic-write'
import { DiskFile, statOrNothing } from '../files/disk-file'
import { caseBlindKey, parentOf } from '../files/paths'
import { renameWithRetries } from '../files/rename'
import { toPlainUtf8 } from '../files/tree-file'

/** What becomes of a file's bytes when it is saved in another form. Latin-1 leaves every other byte as it is. */
export const CONVERSIONS = {
  saveAsUtf8: toPlainUtf8,
  saveWithLf: (bytes: Buffer): Buffer => Buffer.from(bytes.toString('latin1').replaceAll('\r\n', '\n'), 'latin1'),
}

export const isConversion = (kind: FileAction['kind']): kind is keyof typeof CONVERSIONS => kind in CONVERSIONS

/** Carries out the part of a fix that is no text edit. It never replaces a file other than the one that it mends. */
export function applyFileAction(action: FileAction): void {
  const { file } = action
  switch (action.kind) {
    case 'saveAsUtf8':
    case 'saveWithLf':
      return writeAtomically(file, CONVERSIONS[action.kind](new DiskFile(file).read()), { replace: true, isEdit: true })
    case 'create':
      return writeAtomically(file, action.text, { replace: false })
    case 'copy': {
      const original = new DiskFile(file)
      return writeAtomically(action.to, original.read(), { replace: false, executable: original.executable })
    }
    case 'appendLine': {
      const before = statOrNothing(file) ? new DiskFile(file).read() : undefined
      const eol = before?.includes('\r\n') ? '\r\n' : '\n'
      const gap = before?.length && before.at(-1) !== 0x0a ? eol : ''
      return writeAtomically(file, Buffer.concat([before ?? Buffer.alloc(0), Buffer.from(gap + action.line + eol)]), {
        replace: !!before,
        isEdit: true,
      })
    }
    case 'move':
      mkdirSync(parentOf(action.to), { recursive: true })
      return renameWithRetries(file, action.to, () => {
        if (!isSameEntry(file, action.to)) refuseExisting(action.to)
      })
  }
}

/** On a disk that ignores case, a change of case alone finds its own file at the destination. */
const isSameEntry = (a: string, b: string): boolean =>
  caseBlindKey(a) === caseBlindKey(b) && lstatSync(a).ino === lstatSync(b, { throwIfNoEntry: false })?.ino
