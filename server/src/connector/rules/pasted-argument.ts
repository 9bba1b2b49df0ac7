import { pathLabel } from '../../json/json-file'
import { type Word, programOf, readsArgumentsAgain } from '../command-text'
import { textAt } from '../connector'
import { commandOf } from '../secrets/in-template'
import { type ConnectorRule, LOCAL, atValue, exampleOf } from './subject'

const DASHED_FLAG = /^(?:[–—][-–—]?|-[–—])(?=[A-Za-z][\w-]*(?:=|$))/
const QUOTED_PATH = /^(["'“])((?:[A-Za-z]:[\\/]|\\\\|[~.]{0,2}\/)[^"“”]*)(?:\1|”)$/

interface Slip {
  effect: string
  title: string
  meant: string
}

function slipIn({ text, shell }: Word): Slip | undefined {
  const flag = text.replace(DASHED_FLAG, '')
  if (flag !== text) {
    const hyphens = /^.(?:=|$)/.test(flag) ? '-' : '--'
    return {
      effect: `starts with a dash, as Word and web pages write it, so the program will not take it for an option. Write "${hyphens}".`,
      title: `Write "${hyphens}" in place of the dash`,
      meant: hyphens + flag,
    }
  }
  const path = shell ? undefined : QUOTED_PATH.exec(text)?.[2]
  const effect =
    "has quotes of its own, which become a part of the file's name. Remove them, even if the path has spaces."
  return path === undefined ? undefined : { effect, title: 'Remove the inner quotes', meant: path }
}

export const pastedArgument: ConnectorRule = {
  code: 'connector/pasted-argument',
  severity: 'warning',
  summary: 'An argument has a dash in place of hyphens, or a path has quotes of its own',
  why: 'Word and many web pages turn `--` into a dash, and "Copy as path" on Windows puts quotes around a path. No shell reads "args", so the program gets those characters as they are. The template imports, and the server does not start.',
  example: exampleOf({ ...LOCAL, args: ['–read-only'] }, { ...LOCAL, args: ['--read-only'] }),
  *check({ value, document }) {
    const program = programOf(textAt(value, 'command') ?? '')
    if (textAt(value, 'transport') !== 'stdio' || readsArgumentsAgain(program)) return
    const { command, paths } = commandOf(value)
    for (const word of command.words.slice(1)) {
      const [path, slip] = [paths[word.index], slipIn(word)]
      if (!path || !slip) continue
      const edits = [document.source.replace(document.valueSpan(path), JSON.stringify(slip.meant))]
      yield {
        at: atValue(document, path),
        subject: pathLabel(path),
        message: `"${pathLabel(path)}" ${slip.effect}`,
        fixes: [{ title: slip.title, safety: 'unsafe', edits }],
      }
    }
  },
}
