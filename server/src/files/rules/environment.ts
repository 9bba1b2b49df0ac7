import { wholeFile } from '../../core/diagnostic'
import { quotePath } from '../../core/phrases'
import type { Rule } from '../../core/rule'
import type { FileTree } from '../file-tree'
import { ENVIRONMENT_MARKS } from '../litter'
import { joinPath } from '../paths'
import { skillWith } from './examples'
import { leaveOut } from './leave-out'

export const environment: Rule<FileTree> = {
  code: 'files/environment',
  severity: 'warning',
  summary: 'A Python or conda environment would be packaged',
  why: 'An environment holds thousands of files, and works only in the place where it was made. List what the scripts need in `requirements.txt`. An environment named `.venv` is always left out.',
  example: {
    bad: skillWith(undefined, { 'venv/pyvenv.cfg': 'home = /usr/bin' }),
    good: skillWith(undefined, { 'venv/pyvenv.cfg': 'home = /usr/bin', '.skillignore': '/venv/' }),
  },
  *check(tree) {
    const folders = new Map<string, string>()
    for (const path of tree.files.keys()) {
      const mark = ENVIRONMENT_MARKS.find((name) => path.includes(name) && `/${path}/`.includes(`/${name}/`))
      if (mark) folders.set(path.slice(0, `/${path}/`.indexOf(`/${mark}/`)), path)
    }
    for (const [folder, path] of folders) {
      const [name, remedy] = folder
        ? [quotePath(folder), 'List it in .skillignore.']
        : ['This folder itself', 'Make the environment in a folder named .venv instead.']
      yield {
        at: wholeFile(joinPath(tree.root, path)),
        subject: folder,
        message: `${name} is a Python or conda environment, which would be packed and will work on no other computer. ${remedy}`,
        fixes: folder ? leaveOut(tree, folder) : [],
      }
    }
  },
}
