import { wholeFile } from '../../core/diagnostic'
import { patternMatcher } from '../../files/ignore-file'
import { ancestry, baseName, joinPath, parentOf } from '../../files/paths'
import { skillSaying, skillWith } from '../../files/rules/examples'
import { DATA_SET_FILES, isForPeople, textsOf } from '../skill-texts'
import type { SkillRule } from '../subject'

export const unusedReference: SkillRule = {
  code: 'advice/unused-reference',
  severity: 'info',
  summary: 'A file under references/ is never mentioned',
  why: "The agent opens the files that the instructions point it to. It is enough that any text or script of the Skill mentions the file, its folder or a pattern that matches it, or imports it. A README, a licence and Python's `__init__.py` need no mention.",
  example: {
    bad: skillWith(undefined, { 'references/units.md': 'Units.' }),
    good: skillSaying('For units, read references/units.md.', { 'references/units.md': 'Units.' }),
  },
  *check({ tree, document }) {
    const references = [...tree.files.keys()].filter((path) => path.startsWith('references/') && needsMention(path))
    if (references.length > DATA_SET_FILES) return
    // Most are named plainly in SKILL.md, and then nothing else is read.
    let unnamed = references.filter((path) => !document.source.text.includes(baseName(path)))
    for (const { path, source } of unnamed.length > 0 ? textsOf(tree) : []) {
      const isNamed = namesIn(source.text.toLowerCase())
      unnamed = unnamed.filter((reference) => reference === path || !isNamed(reference.toLowerCase()))
      if (unnamed.length === 0) return
    }
    for (const path of unnamed) {
      const message = `Nothing in this Skill names ${path}, so the agent may never open it. Say in SKILL.md when to read it.`
      yield { at: wholeFile(joinPath(tree.root, path)), message }
    }
  },
}

const needsMention = (path: string): boolean => !isForPeople(path) && !/\/(?:licen[cs]e[^/]*|__init__\.py)$/i.test(path)

/** `references/` alone, in code, or as a part of a path that a script builds. A line of a folder diagram does not count. */
const WHOLE_FOLDER =
  /(?<!─ )\breferences\/(?![\w*<{[$-]|\.\w)|[`(]references[`)]|[/,(]\s*["']references["']\s*(?![\s/,]*["'\]:])|\breferences (?:folder|directory)/
const PATTERN = /\breferences\/[\w./-]{0,200}[*<{[$][^\s`"'()|]{0,200}/g
const VARYING_PART = /\$?\{[^}]*\}|<[^>]*>|\[[^\]]*\]|\$\w+/g

/** Text and paths are in lower case, because a name in the wrong case has a rule of its own. */
function namesIn(text: string): (path: string) => boolean {
  if (WHOLE_FOLDER.test(text)) return () => true
  const globs = (text.match(PATTERN) ?? []).map((pattern) => pattern.replace(VARYING_PART, '*').replace(/[.,:;]+$/, ''))
  const matcher = globs.length > 0 ? patternMatcher().add(globs) : undefined
  const imports = text.match(/^[ \t>]*(?:from|import) .*/gm)?.join() ?? ''
  return (path) => {
    const name = baseName(path)
    const folders = [...ancestry(parentOf(path))].filter((folder) => folder.includes('/'))
    if ([name, name.replaceAll(' ', '%20'), ...folders].some((spelling) => text.includes(spelling))) return true
    return matcher?.ignores(path) || (name.endsWith('.py') && imports.split(/\W+/).includes(name.slice(0, -3)))
  }
}
