import { formatLimit, isExceeded } from '../../core/budget'
import { wholeFile } from '../../core/diagnostic'
import { formatCount } from '../../core/phrases'
import { skillWith } from '../../files/rules/examples'
import { githubRequests } from '../budgets'
import { type SkillRule, forApp, includesApp } from '../subject'

export const tooManyRequests: SkillRule = {
  code: 'budget/github-requests',
  severity: 'warning',
  summary: 'The Skill has too many files to import from GitHub',
  why: 'An import from GitHub makes one request for each folder and each file, and fails past 512. An archive of the same Skill imports.',
  example: {
    bad: skillWith(undefined, { 'data/*.txt': { copies: 510 } }),
    good: skillWith(undefined, { 'data/*.txt': { copies: 509 } }),
  },
  *check({ tree, document, hosts, placement, budgets }) {
    const requests = githubRequests(tree)
    if (!isExceeded(requests) || isExceeded(budgets.files) || !includesApp(hosts) || placement !== 'folder') return
    const message = `Importing this Skill from GitHub takes ${formatCount(requests.used)} requests, and Open-Science stops at ${formatLimit(requests)}. Share it as an archive, or use fewer files.`
    yield { at: wholeFile(document.source.file), hosts: forApp('warning'), message }
  },
}
