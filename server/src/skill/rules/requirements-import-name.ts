import { skillSaying } from '../../files/rules/examples'
import { distributionOf, importNameSpelt, normalizeDistribution } from '../../script/python-packages'
import { removeRequirement, requirementsOf } from '../listed-requirements'
import type { SkillRule } from '../subject'

export const requirementsImportName: SkillRule = {
  code: 'requirements/import-name',
  severity: 'warning',
  summary: 'requirements.txt lists a package by the name that it is imported under',
  why: 'Some packages are installed under one name and imported under another: `opencv-python` is imported as `cv2`. Given the import name, pip fails or installs something else.',
  example: {
    bad: skillSaying('Report each gap.', { 'requirements.txt': 'sklearn\n' }),
    good: skillSaying('Report each gap.', { 'requirements.txt': 'scikit-learn\n' }),
  },
  *check({ tree }) {
    const listed = requirementsOf(tree)
    for (const requirement of listed) {
      const { name, source } = requirement
      const root = importNameSpelt(name)
      if (root === undefined) continue
      const wanted = distributionOf(root)
      const isListed = listed.some(
        (other) => other.source === source && normalizeDistribution(other.name) === normalizeDistribution(wanted),
      )
      // `sklearn==0.0`, as `pip freeze` writes it, pins a stand-in. The real package has no such version.
      const pin = /^==0\.0\b\S*/.exec(source.text.slice(requirement.end, requirement.end + requirement.rest.length))
      const written = { start: requirement.start, end: requirement.end + (pin?.[0].length ?? 0) }
      yield {
        at: source.at(requirement),
        subject: name,
        message: `The package that is imported as ${root} is installed as ${wanted}, so pip will fail on this line or install something else. ${isListed ? `Remove it, since ${wanted} is listed too.` : `Write ${wanted}.`}`,
        fixes: [
          isListed
            ? removeRequirement(requirement, 'unsafe')
            : { title: `Change to ${wanted}`, safety: 'unsafe', edits: [source.replace(written, wanted)] },
        ],
      }
    }
  },
}
