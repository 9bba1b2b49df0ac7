import { formatCount } from '../../core/phrases'
import { documentWith, skillWith } from '../../files/rules/examples'
import type { SkillRule } from '../subject'

const MAX_LINES = 500
const MAX_TOKENS = 5000

export const longBody: SkillRule = {
  code: 'advice/long-body',
  severity: 'info',
  summary: 'The instructions are longer than the spec advises',
  why: 'The agent loads all of SKILL.md each time it picks the Skill, and a file under `references/` only when it needs it. The spec advises fewer than 500 lines and 5,000 tokens. Tokens are estimated at four characters each, or one for an East Asian character.',
  example: { bad: skillWith({ before: documentWith(), repeat: 'A step.\n', times: 600 }), good: skillWith() },
  *check({ document: { source, bodyStart }, readers }) {
    const body = source.text.slice(bodyStart).trimEnd()
    if (readers.length === 0 || body.length < MAX_LINES) return
    let lines = 1
    const lineEnd = source.eol.slice(-1)
    for (let at = body.indexOf(lineEnd); at >= 0; at = body.indexOf(lineEnd, at + 1)) lines++
    const narrow = body.length > MAX_TOKENS ? body.replace(/[\u2E80-\uD7AF]+/g, '').length : body.length
    const tokens = narrow / 4 + body.length - narrow
    if (lines <= MAX_LINES && tokens <= MAX_TOKENS) return
    const size =
      lines > MAX_LINES
        ? `${formatCount(lines)} lines, and the spec advises at most ${MAX_LINES}`
        : `about ${formatCount(Math.ceil(tokens / 100) * 100)} tokens (an estimate), and the spec advises at most ${formatCount(MAX_TOKENS)}`
    const at = source.at(source.lineAt(source.text.length - source.text.slice(bodyStart).trimStart().length))
    yield { at, message: `The instructions have ${size}. Move detail into files under references/.` }
  },
}
