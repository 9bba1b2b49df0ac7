import { skillSaying } from '../../files/rules/examples'
import { textsOf } from '../skill-texts'
import type { SkillRule } from '../subject'

const SHELL_SCRIPT = /\.(?:sh|bash|zsh)$/i
const SHELL_SHEBANG = /^#![^\r\n]{0,100}\b(?:ba|z|da|k)?sh\b/

export const lineEnds: SkillRule = {
  code: 'files/line-ends',
  severity: 'warning',
  summary: 'A script has Windows line ends',
  why: 'Windows ends each line with an extra invisible character, which is called a CRLF line end. macOS and Linux take that character for a part of the command, so the script fails. To keep Git on Windows from bringing CRLF back, add `* text=auto eol=lf` to `.gitattributes`.',
  example: {
    bad: skillSaying('Run `scripts/go.sh`.', { 'scripts/go.sh': '#!/bin/sh\r\nset -e\r\n' }),
    good: skillSaying('Run `scripts/go.sh`.', { 'scripts/go.sh': '#!/bin/sh\nset -e\n' }),
  },
  *check({ tree }) {
    for (const { kind, path, source } of textsOf(tree)) {
      const { text, file } = source
      const at = kind === 'script' ? text.indexOf('\r\n') : -1
      if (at < 0) continue
      const isShell = SHELL_SCRIPT.test(path) || SHELL_SHEBANG.test(text)
      if (!isShell && !(text.startsWith('#!') && at < text.indexOf('\n'))) continue
      const effect = isShell ? 'the shell will fail on it' : 'it cannot be started by its "#!" line'
      yield {
        at: source.at(source.lineAt(at)),
        message: `This script has Windows line ends (CRLF), so on macOS and Linux ${effect}. Save it with LF.`,
        fixes: [{ title: 'Save with LF line ends', safety: 'safe', action: { kind: 'saveWithLf', file } }],
      }
    }
  },
}
