import type { Fix } from '../../core/diagnostic'
import { joinPath, parentOf } from '../paths'

/** The fix that gives a file its right name, in the folder where it is. */
export const renameTo = (file: string, name: string): Fix => ({
  title: `Rename the file to ${name}`,
  safety: 'manual',
  action: { kind: 'move', file, to: joinPath(parentOf(file), name) },
})
