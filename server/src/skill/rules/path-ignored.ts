import type { Fix } from '../../core/diagnostic'
import { type FileTree, explainOmission } from '../../files/file-tree'
import { patternFor } from '../../files/ignore-file'
import { SKILL_IGNORE } from '../../files/ignore-rules'
import { joinPath, relativePath } from '../../files/paths'
import { skillSaying } from '../../files/rules/examples'
import { brokenMentions, placeOfMention } from '../broken-mentions'
import type { SkillRule } from '../subject'

export const pathIgnored: SkillRule = {
  code: 'path/ignored',
  severity: 'warning',
  blocksWriting: 'sending',
  summary: 'The text names a file that an ignore rule leaves out',
  why: '`.gitignore` and `.skillignore` apply if they are in the Skill, or above it in the same Git repository. Without a repository, a `.skillignore` above the Skill still applies. Skillwright will not guess whether the file is private or needed: bring it back with a `!path` line in `.skillignore`, or stop naming it.',
  example: {
    bad: skillSaying('![Flow](assets/flow.png)', { 'assets/flow.png': 'x', '.gitignore': '*.png' }),
    good: skillSaying('![Flow](assets/flow.png)', {
      'assets/flow.png': 'x',
      '.gitignore': '*.png',
      '.skillignore': '!assets/flow.png',
    }),
  },
  *check({ tree }) {
    for (const mention of brokenMentions(tree, 'left-out')) {
      const { omission, target } = mention
      if (omission?.reason !== 'ignored') continue
      const { line, fix } = packAnyway(tree, target)
      const cause = explainOmission(omission, (file) => relativePath(omission.skillFolder ?? tree.root, file))
      yield {
        at: placeOfMention(mention),
        subject: target,
        message: `${target} is here but would be left out of the package: ${cause}. Add "${line}" to .skillignore to pack it.`,
        fixes: [fix],
      }
    }
  },
}

/** The line of `.skillignore` that brings a path back, and the fix that writes it. */
export function packAnyway({ root }: FileTree, path: string): { line: string; fix: Fix } {
  const line = `!${patternFor(path)}`
  const action = { kind: 'appendLine', file: joinPath(root, SKILL_IGNORE), line } as const
  return { line, fix: { title: `Pack ${path} anyway`, safety: 'manual', action } }
}
