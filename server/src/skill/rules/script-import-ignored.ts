import { posix } from 'node:path'
import { type FileTree, explainOmission } from '../../files/file-tree'
import { parentOf, relativePath } from '../../files/paths'
import { skillSaying } from '../../files/rules/examples'
import { isPython } from '../../script/python'
import { type PythonImport, importsOf } from '../../script/python-imports'
import { readablePython } from '../../script/read-command'
import { type Lookup, lookUp } from '../path-lookup'
import { textsOf } from '../skill-texts'
import type { SkillRule } from '../subject'
import { packAnyway } from './path-ignored'

const FILES = { 'audit.py': 'from lib import gaps\n', 'lib/gaps.py': 'LIMIT = 1\n', '.gitignore': 'lib/' }

export const scriptImportIgnored: SkillRule = {
  code: 'script/import-ignored',
  severity: 'warning',
  summary: 'A script imports a module that an ignore rule leaves out',
  why: 'The script works on your computer, and stops with an ImportError for everyone else. The usual `.gitignore` for Python names `lib/`, for example. An import under `try` or `if` is not checked.',
  example: {
    bad: skillSaying('Run `python audit.py`.', FILES),
    good: skillSaying('Run `python audit.py`.', { ...FILES, '.skillignore': '!lib/' }),
  },
  *check({ tree }) {
    const ignored = tree.omitted.filter(
      ({ reason, isFolder, path }) => reason === 'ignored' && (isFolder || isPython(path)),
    )
    if (ignored.length === 0) return
    for (const { path, file, source } of textsOf(tree)) {
      const module = isPython(path) ? readablePython(file) : undefined
      for (const found of module ? importsOf(module) : []) {
        const lookup = found.isGuarded ? undefined : leftOutModule(tree, parentOf(path), found)
        if (lookup?.status !== 'left-out' || lookup.omission.reason !== 'ignored') continue
        const { omission, target } = lookup
        const { line, fix } = packAnyway(tree, omission.isFolder ? `${omission.path}/` : omission.path)
        const cause = explainOmission(omission, (at) => relativePath(omission.skillFolder ?? tree.root, at))
        yield {
          at: source.at(found),
          subject: target,
          message: `This imports ${target}, which would be left out of the package: ${cause}. Add "${line}" to .skillignore to pack it.`,
          fixes: [fix],
        }
      }
    }
  },
}

/** Python looks beside the script. `python -m`, run in the Skill's folder, looks there. */
function leftOutModule(tree: FileTree, folder: string, { module, names = [] }: PythonImport): Lookup | undefined {
  const dots = module.search(/[^.]|$/)
  const path = module.slice(dots).replaceAll('.', '/')
  const bases = dots > 0 ? [posix.join(folder, '../'.repeat(dots - 1))] : [folder, '']
  return bases
    .flatMap((base) => ['', ...names.map(({ name }) => name)].map((name) => posix.join(base, path, name)))
    .flatMap((stem) => [lookUp(tree, `${stem}.py`), lookUp(tree, `${stem}/__init__.py`)])
    .find(({ status }) => status === 'left-out')
}
