import { type Fix, wholeFile } from '../../core/diagnostic'
import { joinPath, relativePath } from '../../files/paths'
import { skillWith } from '../../files/rules/examples'
import { causesOf } from '../../open-science/cause'
import { withinRoot } from '../../open-science/listing'
import type { SkillRule } from '../subject'

export const backslashInName: SkillRule = {
  code: 'files/backslash-in-name',
  severity: 'error',
  summary: "A file's name has a backslash in it",
  why: 'Open-Science takes such an entry for an unsafe path, and refuses the Skill that holds it. It comes from unpacking a Windows archive on another system. In an archive, the same fault is `archive/unsafe-path`.',
  example: {
    bad: skillWith(undefined, { 'scripts\\run.py': 'print(1)' }),
    good: skillWith(undefined, { 'scripts/run.py': 'print(1)' }),
  },
  *check({ tree, placement, verdict }) {
    for (const { name } of causesOf(placement === 'folder' ? verdict.causes : [], 'unsafe-path')) {
      const path = withinRoot(verdict.root, name)
      if (!path.includes('\\')) continue
      const [file, to] = [joinPath(tree.root, path), joinPath(tree.root, path.replaceAll('\\', '/'))]
      const move: Fix = {
        title: `Move it to ${relativePath(tree.root, to)}`,
        safety: 'manual',
        action: { kind: 'move', file, to },
      }
      const message = `${path} has a backslash in its name, so Open-Science will refuse this Skill. Rename it.`
      yield { at: wholeFile(file), message, fixes: path.includes('..') ? [] : [move] }
    }
  },
}
