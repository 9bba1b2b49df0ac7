import { wholeFile } from '../../core/diagnostic'
import { formatCount } from '../../core/phrases'
import { skillWith } from '../../files/rules/examples'
import { type SkillRule, concernOf } from '../subject'

export const hostFileCount: SkillRule = {
  code: 'budget/host-file-count',
  severity: 'error',
  summary: 'The Skill has too many files for a chosen host',
  why: "An upload to Claude may have 200 files, SKILL.md included, as its users report. Open-Science's much higher limit is `budget/file-count`.",
  example: {
    targets: ['claude-upload'],
    bad: skillWith(undefined, { 'data/*.txt': { copies: 200 } }),
    good: skillWith(),
  },
  *check({ tree, document, hosts }) {
    // An archive is uploaded as it is, with the hidden files that Open-Science would drop.
    const count = tree.files.size + (tree.onDisk ? 0 : tree.omitted.length)
    const concern = concernOf(
      hosts,
      ({ maxFiles = Infinity }) =>
        count > maxFiles && { severity: 'error', effect: `will refuse it, as its limit is ${formatCount(maxFiles)}` },
    )
    if (!concern) return
    const message = `This Skill has ${formatCount(count)} files, so ${concern.effect}. Join small files, or list some in .skillignore.`
    yield { at: wholeFile(document.source.file), hosts: concern.hosts, message }
  },
}
