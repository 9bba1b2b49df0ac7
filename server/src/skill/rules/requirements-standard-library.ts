import { skillSaying } from '../../files/rules/examples'
import { hasBackport, isStandardModule, wasRemoved } from '../../script/python-packages'
import { removeRequirement, requirementsOf } from '../listed-requirements'
import type { SkillRule } from '../subject'

export const requirementsStandardLibrary: SkillRule = {
  code: 'requirements/standard-library',
  severity: 'warning',
  summary: 'requirements.txt lists a module that comes with Python',
  why: 'The module comes with Python, so its line has to go. Otherwise pip stops without installing anything, or installs an unrelated package of that name. A module that is also published for old versions of Python, such as `dataclasses`, gets only a hint. A line with a condition on the version of Python is not reported.',
  example: {
    bad: skillSaying('Report each gap.', { 'requirements.txt': 'pandas\njson\n' }),
    good: skillSaying('Report each gap.', { 'requirements.txt': 'pandas\n' }),
  },
  *check({ tree }) {
    for (const requirement of requirementsOf(tree)) {
      const { name, rest, source } = requirement
      const module = isStandardModule(name) ? name : name.toLowerCase()
      if (!isStandardModule(module) || wasRemoved(module) || rest.includes('python_')) continue
      const isHarmless = hasBackport(module)
      yield {
        at: source.at(requirement),
        subject: name,
        severity: isHarmless ? 'info' : 'warning',
        message: isHarmless
          ? `${name} comes with Python, and the package of that name is a copy for old versions. You can remove this line.`
          : `${name} comes with Python, so pip will fail on this line or install something else of that name. Remove it.`,
        fixes: [removeRequirement(requirement, 'unsafe')],
      }
    }
  },
}
