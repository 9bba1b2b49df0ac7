import { wholeFile } from '../../core/diagnostic'
import { formatSize } from '../../core/phrases'
import { joinPath } from '../../files/paths'
import { skillSaying } from '../../files/rules/examples'
import { readableSource } from '../skill-texts'
import type { SkillRule } from '../subject'

const POINTER = /^version https:\/\/git-lfs\.github\.com\/spec\/v1\r?\noid sha256:[\da-f]{64}\r?\nsize (\d+)\s*$/
/** Only the digits of its size and its line ends make one pointer longer than another, so few files need a look. */
const POINTER_BYTES = { least: 124, most: 150 }

export const lfsPointer: SkillRule = {
  code: 'files/lfs-pointer',
  severity: 'warning',
  summary: 'A file is only a Git LFS pointer',
  why: 'Git LFS keeps a large file elsewhere, and leaves three lines of text in its place. A clone without LFS has only those lines, and they are what would be packed.',
  example: {
    bad: skillSaying('See `assets/chart.png`.', {
      'assets/chart.png': `version https://git-lfs.github.com/spec/v1\noid sha256:${'0'.repeat(64)}\nsize 90210\n`,
    }),
    good: skillSaying('See `assets/chart.png`.', { 'assets/chart.png': 'The real picture.' }),
  },
  *check({ tree }) {
    for (const [path, { size }] of tree.files) {
      if (size < POINTER_BYTES.least || size > POINTER_BYTES.most) continue
      const realSize = POINTER.exec(readableSource(tree, path)?.text ?? '')?.[1]
      if (realSize === undefined) continue
      const message = `${path} is a Git LFS pointer, so the agent will get three lines of text in place of a file of ${formatSize(Number(realSize))}. Run "git lfs pull" to fetch it.`
      yield { at: wholeFile(joinPath(tree.root, path)), message }
    }
  },
}
