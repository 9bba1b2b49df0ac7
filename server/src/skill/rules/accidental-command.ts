import { lazy } from '../../core/lazy'
import { skillSaying } from '../../files/rules/examples'
import { markdownContexts } from '../../syntax/markdown'
import { fixWith } from '../edits'
import { type SkillRule, concernOf } from '../subject'

export const accidentalCommand: SkillRule = {
  code: 'skill/accidental-command',
  severity: 'warning',
  summary: 'Claude Code takes a `!` before a backtick for a command to run',
  why: 'When it loads a Skill, Claude Code runs the text between two backticks that follow a space and a `!`. This also happens by accident, when code between backticks ends with a space and a `!`. Claude Code then runs the words that follow, and the Skill fails to load. Older releases did so even without the space, and that case gets a hint. A command that you wrote on purpose is not reported.',
  example: {
    targets: ['claude-code'],
    bad: skillSaying('Negate a test with `if !` and compare with `!=`.'),
    good: skillSaying('Negate a test with ` if ! ` and compare with `!=`.'),
  },
  *check({ document: { source, bodyStart }, readers }) {
    const concern = concernOf(readers, 'bangBeforeBacktick')
    if (!concern) return
    const { text } = source
    const contextAt = lazy(() => markdownContexts(text, bodyStart))
    for (const { index } of text.slice(bodyStart).matchAll(/!`(?=[^`]+`)/g)) {
      const bang = bodyStart + index
      const context = contextAt()(bang)
      if (context.kind !== 'code-span') continue
      const at = source.at({ start: bang, end: bang + 2 })
      // Markdown drops one space from each end of inline code, so the reader sees no change.
      const isAtEnd = bang + 2 === context.span.end
      const padding = isAtEnd ? [source.insert(context.span.start + 1, ' '), source.insert(bang + 1, ' ')] : []
      const remedy = isAtEnd ? 'Put a space after the "!".' : 'Describe the command in words.'
      if (/\s/.test(text.charAt(bang - 1))) {
        const message = `This "!" and backtick start a command, so ${concern.effect}. ${remedy}`
        yield { at, hosts: concern.hosts, message, fixes: fixWith('Pad the code with spaces', 'safe', padding) }
        continue
      }
      const hint = concernOf(readers, 'bangInsideWord')
      if (!hint) continue
      const message = `This "!" stands before a backtick, so ${hint.effect}. ${remedy}`
      yield { at, hosts: hint.hosts, message, fixes: fixWith('Pad the code with spaces', 'manual', padding) }
    }
  },
}
