import { wholeFile } from '../../core/diagnostic'
import { formatSize, quotePaths } from '../../core/phrases'
import { totalSize } from '../../files/file-tree'
import { joinPath } from '../../files/paths'
import { documentWith, skillWith } from '../../files/rules/examples'
import { notRead } from '../../files/rules/not-read'
import { MAX_PACKAGE_TEXT } from '../../files/scripts'
import { MAX_TEXT_BYTES } from '../../files/tree-file'
import { isMarkdown } from '../mentions'
import { handwrittenFilesOf } from '../skill-texts'
import type { SkillRule } from '../subject'

export const documentTooLarge: SkillRule = {
  code: 'skill/document-too-large',
  severity: 'warning',
  unfinished: true,
  summary: 'A Markdown file is too large to check whole',
  why: `Skillwright reads the first ${formatSize(MAX_TEXT_BYTES)} of a text. Open-Science shows no preview of a larger SKILL.md, and no agent can load one.`,
  example: { bad: skillWith({ before: documentWith(), repeat: 'A step.\n', times: 600_000 }), good: skillWith() },
  *check({ tree }) {
    for (const [path, { size }] of tree.files) {
      if (size <= MAX_TEXT_BYTES || !isMarkdown(path)) continue
      const message = `${path} is ${formatSize(size)}, and only its first ${formatSize(MAX_TEXT_BYTES)} were checked. Split it into smaller files.`
      yield { at: wholeFile(joinPath(tree.root, path)), message }
    }
    const unread = totalSize(tree) > MAX_PACKAGE_TEXT ? handwrittenFilesOf(tree).unread.map(({ path }) => path) : []
    if (unread[0] === undefined) return
    const message = `This Skill has more than ${formatSize(MAX_PACKAGE_TEXT)} of Markdown and scripts, so ${quotePaths(unread)} ${unread.length > 1 ? 'were' : 'was'} only searched for secrets. List generated files in .skillignore, or split the Skill.`
    yield { at: wholeFile(joinPath(tree.root, unread[0])), message, reportedAs: notRead }
  },
}
