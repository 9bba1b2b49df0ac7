import { wholeFile } from '../../core/diagnostic'
import { quotePath } from '../../core/phrases'
import type { Finding, Rule } from '../../core/rule'
import type { FileTree } from '../file-tree'
import { meantOwnName } from '../own-names'
import { baseName, joinPath } from '../paths'
import { skillWith } from './examples'
import { renameTo } from './rename-to'

export const settingsMisnamed: Rule<FileTree> = {
  code: 'settings/misnamed',
  severity: 'warning',
  summary: 'A skillwright.json or a .skillignore has a name that Skillwright does not read',
  why: 'Notepad adds `.txt` to the name that you type, and Windows then hides that ending. The Finder discourages a first dot. Such a file has no effect, so the files that you meant to leave out are packed.',
  example: {
    bad: skillWith(undefined, { skillignore: 'data/' }),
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
  return {
    at: wholeFile(file),
    message: `This file is named ${quotePath(baseName(file))}, so it has no effect. Skillwright reads only a file named ${meant}.`,
    fixes: [renameTo(file, meant)],
  }
}
