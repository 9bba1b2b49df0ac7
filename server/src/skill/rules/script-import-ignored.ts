import { posix } from 'node:path'
import { type FileTree, foldersOf } from '../../files/file-tree'
import { parentOf, withinAny } from '../../files/paths'
import { skillSaying } from '../../files/rules/examples'
import { isPython } from '../../script/python'
import { type PythonImport, importsOf } from '../../script/python-imports'
import { isStandardModule } from '../../script/python-packages'
import { readablePython } from '../../script/read-command'
import { lookUp } from '../path-lookup'
import { textsOf } from '../skill-texts'
import type { SkillRule } from '../subject'
import { packingAnyway } from './path-ignored'

const FILES = { 'audit.py': 'from lib import gaps\n', 'lib/gaps.py': 'LIMIT = 1\n', '.gitignore': 'lib/' }

export const scriptImportIgnored: SkillRule = {
  code: 'script/import-ignored',
  severity: 'warning',
  summary: 'A script imports a module that an ignore rule leaves out',
  why: 'The script works on your computer, and stops with an ImportError for everyone else. The usual `.gitignore` for Python names `lib/`, for example. Only Python is checked, and neither an import under `try` or `if` nor one that counts on a changed `sys.path`.',
  example: {
    bad: skillSaying('Run `python audit.py`.', FILES),
    good: skillSaying('Run `python audit.py`.', { ...FILES, '.skillignore': '!lib/*.py' }),
  },
  *check({ tree }) {
    const ignored = tree.omitted.filter(
      ({ reason, isFolder, path }) => reason === 'ignored' && (isFolder || isPython(path)),
    )
    if (ignored.length === 0) return
    const isLeftOut = withinAny(ignored.map(({ path }) => path))
    for (const { path, file, source } of textsOf(tree)) {
      const module = isPython(path) ? readablePython(file) : undefined
      for (const found of module ? importsOf(module) : []) {
        if (found.isGuarded) continue
        const lookup = placesOf(tree, parentOf(path), found)
          .flatMap((place) => (isLeftOut(place) ? lookUp(tree, place) : []))
          .find((each) => each.status === 'left-out')
        if (!lookup) continue
        const { omission, target } = lookup
        // The folder may hold data too, which other lines ignore on purpose.
        const part = omission.isFolder ? { below: '/**/*.py', label: `the Python files in ${omission.path}/` } : {}
        const { explanation, fixes } = packingAnyway(tree, omission, omission.path, part)
        yield { at: source.at(found), subject: target, message: `This imports ${target}, which ${explanation}`, fixes }
      }
    }
  },
}

/** Python looks beside the script. Failing that, `python -m` looks in the Skill's folder, where it is run. */
function placesOf(tree: FileTree, folder: string, { module, root, names = [] }: PythonImport): string[] {
  const dots = module.search(/[^.]|$/)
  const own = posix.join(folder, root)
  const isFoundFirst = tree.files.has(`${own}.py`) || foldersOf(tree).has(own) || isStandardModule(root)
  const bases = dots > 0 ? [posix.join(folder, '../'.repeat(dots - 1))] : isFoundFirst ? [folder] : [folder, '']
  const path = module.slice(dots).replaceAll('.', '/')
  return bases
    .flatMap((base) => ['', ...names.map(({ name }) => name)].map((name) => posix.join(base, path, name)))
    .flatMap((stem) => [`${stem}.py`, `${stem}/__init__.py`])
}
