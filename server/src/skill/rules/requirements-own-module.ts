import { foldersOf } from '../../files/file-tree'
import { baseName, joinPath, parentOf } from '../../files/paths'
import { skillSaying } from '../../files/rules/examples'
import { isStandardModule } from '../../script/python-packages'
import { importsFrom } from '../../script/python-imports'
import { readablePython } from '../../script/read-command'
import { removeRequirement, requirementsOf } from '../listed-requirements'
import { pythonFilesOf } from '../script-uses'
import type { SkillRule } from '../subject'

const SCRIPTS = { 'scripts/units.py': 'GRAM = 1\n', 'scripts/audit.py': 'from units import GRAM\n' }

export const requirementsOwnModule: SkillRule = {
  code: 'requirements/own-module',
  severity: 'warning',
  summary: "requirements.txt lists one of the Skill's own modules",
  why: "The module ships with the Skill. pip looks for it in its index, and fails or installs a stranger's package of that name. A script that is named after the package that it uses is not reported.",
  example: {
    bad: skillSaying('Run `scripts/audit.py`.', { ...SCRIPTS, 'requirements.txt': 'pandas\nunits\n' }),
    good: skillSaying('Run `scripts/audit.py`.', { ...SCRIPTS, 'requirements.txt': 'pandas\n' }),
  },
  *check({ tree }) {
    for (const requirement of requirementsOf(tree)) {
      const { name, rest, source } = requirement
      // Only a published package has a version to ask for.
      if (rest !== '' || isStandardModule(name)) continue
      const scripts = pythonFilesOf(tree)
      const script = scripts.find((path) => /^(?:\w+\/)?[^/]+$/.test(path) && baseName(path) === `${name}.py`)
      const folder = [name, joinPath('scripts', name)].find(
        (path) => foldersOf(tree).has(path) && scripts.some((file) => parentOf(file) === path),
      )
      const isPackage =
        folder !== undefined && (/^(?:scripts|src)$/.test(folder) || tree.files.has(`${folder}/__init__.py`))
      const module = script === undefined ? undefined : readablePython(tree.files.get(script))
      const own = module && importsFrom(module, name).length === 0 ? script : isPackage ? `${folder}/` : undefined
      if (own === undefined) continue
      yield {
        at: source.at(requirement),
        subject: name,
        message: `${name} is this Skill's own ${own}, so pip will fail on this line or install something else of that name. Remove it.`,
        fixes: [removeRequirement(requirement, 'unsafe')],
      }
    }
  },
}
