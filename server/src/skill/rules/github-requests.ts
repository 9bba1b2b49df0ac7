import { formatLimit, isExceeded } from '../../core/budget'
import { wholeFile } from '../../core/diagnostic'
import { formatCount } from '../../core/phrases'
import { skillWith } from '../../files/rules/examples'
import { causesOf } from '../../open-science/cause'
import { githubRequests } from '../../open-science/github'
import { type SkillRule, forModelled } from '../subject'

export const tooManyRequests: SkillRule = {
  code: 'budget/github-requests',
  severity: 'warning',
  summary: 'The Skill has too many files to import from GitHub',
  why: 'An import from GitHub makes one request for each folder and each file, and fails beyond 512. An archive of the same Skill imports.',
  example: {
    bad: skillWith(undefined, { 'data/*.txt': { copies: 510 } }),
    good: skillWith(undefined, { 'data/*.txt': { copies: 509 } }),
  },
  *check({ tree, document, hosts, placement, verdict }) {
    const requests = githubRequests(tree)
    const concerned = forModelled(hosts, 'warning')
    if (!isExceeded(requests) || !concerned || placement !== 'folder') return
    if (causesOf(verdict.causes, 'too-many-files').length > 0) return
    const message = `Importing this Skill from GitHub takes ${formatCount(requests.used)} requests, and Open-Science stops at ${formatLimit(requests)}. Share it as an archive, or use fewer files.`
    yield { at: wholeFile(document.source.file), hosts: concerned, message }
  },
}
