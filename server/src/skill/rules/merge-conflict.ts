import type { Fix, Span } from '../../core/diagnostic'
import type { SourceText } from '../../core/source-text'
import { skillSaying } from '../../files/rules/examples'
import { HELPERS_NAME } from '../../open-science/helpers/manifest'
import { markdownContexts } from '../../syntax/markdown'
import { bodyStartOf } from '../mentions'
import { type SkillText, textsOf } from '../skill-texts'
import type { SkillRule, SkillSubject } from '../subject'

const MARKER = /^(?:(<{7}|\|{7}|>{7})(?: .*)?|(={7}))$/gm

/** The marker lines of one conflict. `base` is there only in Git's diff3 style. */
interface Conflict {
  open: Span
  base?: Span
  middle: Span
  close: Span
}

export const mergeConflict: SkillRule = {
  code: 'files/merge-conflict',
  severity: 'warning',
  summary: 'A file still has the markers of a merge conflict',
  why: 'Git left both versions in the file. The agent will follow both, and a script will not run. A text that is about conflicts may show one in a code block.',
  example: {
    bad: skillSaying('<<<<<<< HEAD\nReport each gap.\n=======\nCount the gaps.\n>>>>>>> topic'),
    good: skillSaying('Report each gap.'),
  },
  *check(subject) {
    for (const text of textsOf(subject.tree)) {
      const { kind, source } = text
      // The rules for JSON report one in the list of helpers.
      if (!source.text.includes('<<<<<<<') || text.path === HELPERS_NAME) continue
      const effect = kind === 'script' ? 'the script will not run' : 'the agent will get both versions'
      for (const conflict of unexplained(subject, text)) {
        yield {
          at: source.at(conflict.open),
          message: `A merge conflict was left here, so ${effect}. Keep one version, and remove the markers.`,
          fixes: resolutions(source, conflict),
        }
      }
    }
  },
}

/** Leaves out a conflict that is shown on purpose, and one in the frontmatter, which has a rule of its own. */
function unexplained(
  { documentPath, document }: SkillSubject,
  { kind, path, source: { text } }: SkillText,
): Conflict[] {
  const bodyStart = path === documentPath ? document.bodyStart : kind === 'markdown' ? bodyStartOf(text) : 0
  const conflicts = conflictsIn(text).filter(({ open }) => path !== documentPath || open.start >= bodyStart)
  if (!/(?:merge|git|rebase)\b.{0,40}conflict|conflict[ _-]?marker/i.test(text)) return conflicts
  if (kind !== 'markdown') return []
  const contextAt = markdownContexts(text, bodyStart)
  return conflicts.filter(({ open }) => contextAt(open.start).kind !== 'code-block')
}

function conflictsIn(text: string): Conflict[] {
  const conflicts: Conflict[] = []
  let found: Partial<Conflict> = {}
  for (const { 0: line, index } of text.matchAll(MARKER)) {
    const span = { start: index, end: index + line.length }
    const { open, base, middle } = found
    if (line.startsWith('<')) found = { open: span }
    else if (line.startsWith('|')) found.base = span
    else if (line.startsWith('=')) found.middle ??= span
    else if (open && middle) {
      conflicts.push({ open, base, middle, close: span })
      found = {}
    }
  }
  return conflicts
}

function resolutions(source: SourceText, { open, base, middle, close }: Conflict): Fix[] {
  const whole = source.wholeLines({ start: open.start, end: close.end })
  const keep = (title: string, after: Span, before: Span): Fix => ({
    title,
    safety: 'manual',
    edits: [source.replace(whole, source.slice({ start: source.wholeLines(after).end, end: before.start }))],
  })
  return [keep('Keep the first version', open, base ?? middle), keep('Keep the second version', middle, close)]
}
