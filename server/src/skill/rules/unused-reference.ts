import { wholeFile } from '../../core/diagnostic'
import { MiB } from '../../core/phrases'
import { ancestry, baseName, joinPath, parentOf } from '../../files/paths'
import { skillSaying, skillWith } from '../../files/rules/examples'
import { readableSource } from '../broken-mentions'
import type { SkillRule } from '../subject'

const NAMING_FILES = /\.(md|markdown|txt|py|r|sh|js|mjs|ts|jl|pl|rb|json|ya?ml|toml)$/i
/** Past this many, the folder is a data set, and nobody names each file. */
const MAX_REFERENCES = 200

export const unusedReference: SkillRule = {
  code: 'advice/unused-reference',
  severity: 'info',
  summary: 'Nothing names a file under references/',
  why: 'The agent opens the files that the instructions point it to. A file counts as named when its name, or a folder of it below `references/`, stands in another text or script of the Skill.',
  example: {
    bad: skillWith(undefined, { 'references/units.md': 'Units.' }),
    good: skillSaying('For units, read references/units.md.', { 'references/units.md': 'Units.' }),
  },
  *check({ tree, document, documentPath }) {
    const references = [...tree.files.keys()].filter((path) => path.startsWith('references/'))
    let unnamed =
      references.length > MAX_REFERENCES ? [] : references.filter((path) => !names(document.source.text, path))
    for (const [path, { size }] of tree.files) {
      if (unnamed.length === 0) return
      if (size === 0 || size > MiB || path === documentPath || !NAMING_FILES.test(path)) continue
      const text = readableSource(tree, path)?.text ?? ''
      unnamed = unnamed.filter((reference) => reference === path || !names(text, reference))
    }
    for (const path of unnamed) {
      const message = `Nothing in this Skill names ${path}, so the agent may never open it. Say in SKILL.md when to read it.`
      yield { at: wholeFile(joinPath(tree.root, path)), message }
    }
  },
}

function names(text: string, path: string): boolean {
  const name = baseName(path)
  if (text.includes(name)) return true
  const folders = [...ancestry(parentOf(path))].filter((folder) => folder.includes('/'))
  return [name.replaceAll(' ', '%20'), 'references/*', ...folders].some((spelling) => text.includes(spelling))
}
