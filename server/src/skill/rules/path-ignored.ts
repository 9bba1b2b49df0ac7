import type { Fix } from '../../core/diagnostic'
import { type FileTree, type Omission, explainOmission } from '../../files/file-tree'
import { patternFor } from '../../files/ignore-file'
import { SKILL_IGNORE } from '../../files/own-names'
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
      const { explanation, fixes } = packingAnyway(tree, omission, target)
      yield { at: placeOfMention(mention), subject: target, message: `${target} is here but ${explanation}`, fixes }
    }
  },
}

/** The end of a sentence about an ignored file, and the fix that brings back `path`, or what `below` matches in it. */
export function packingAnyway(
  { root }: FileTree,
  omission: Omission,
  path: string,
  { below = '', label = path } = {},
): { explanation: string; fixes: Fix[] } {
  const line = `!${patternFor(path)}${below}`
  const cause = explainOmission(omission, (file) => relativePath(omission.skillFolder ?? root, file))
  const action = { kind: 'appendLine', file: joinPath(root, SKILL_IGNORE), line } as const
  return {
    explanation: `would be left out of the package: ${cause}. To pack it, add "${line}" to a .skillignore beside SKILL.md.`,
    fixes: [{ title: `Pack ${label} anyway`, safety: 'manual', action }],
  }
}
