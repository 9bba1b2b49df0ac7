import { wholeFile } from '../../core/diagnostic'
import { quotePath } from '../../core/phrases'
import type { Finding, Rule } from '../../core/rule'
import type { FileTree } from '../file-tree'
import { meantOwnName } from '../own-names'
import { baseName, joinPath, parentOf } from '../paths'
import { skillWith } from './examples'

export const settingsMisnamed: Rule<FileTree> = {
  code: 'settings/misnamed',
  severity: 'warning',
  summary: 'A skillwright.json or a .skillignore has a name that Skillwright does not read',
  why: 'Notepad adds `.txt` to the name that you type, and Windows then hides that ending. The settings then have no effect, and the files that you meant to leave out are packed.',
  example: {
    bad: skillWith(undefined, { '.skillignore.txt': 'data/' }),
    good: skillWith(undefined, { '.skillignore': 'data/' }),
  },
  *check({ root, files, omitted, onDisk }) {
    if (!onDisk) return
    const hidden = omitted.flatMap(({ path, isFolder, reason }) => (reason === 'dot-path' && !isFolder ? path : []))
    for (const path of [...files.keys(), ...hidden]) {
      const meant = meantOwnName(baseName(path))
      if (meant) yield misnamedSettingsAt(joinPath(root, path), meant)
    }
  },
}

export function misnamedSettingsAt(file: string, meant: string): Finding {
  const to = joinPath(parentOf(file), meant)
  return {
    at: wholeFile(file),
    message: `This file is named ${quotePath(baseName(file))}, so it has no effect. Skillwright reads only a file named ${meant}.`,
    fixes: [{ title: `Rename the file to ${meant}`, safety: 'manual', action: { kind: 'move', file, to } }],
  }
}
