import { listOf } from '../../core/phrases'
import { pathLabel } from '../../json/json-file'
import { FLAG_MARK, type Word, programOf, readsArgumentsAgain } from '../command-text'
import { textAt } from '../connector'
import { commandOf } from '../secrets/in-template'
import { type ConnectorRule, LOCAL, atValue, exampleOf } from './subject'

const DASHED_FLAG = new RegExp(String.raw`^(?!--?[A-Za-z])${FLAG_MARK}(?=[A-Za-z][\w-]*(?:[= ]|$))`)
const QUOTED_PATH = /^(--?[\w-]+=)?["'“‘]((?:[A-Za-z]:[\\/]|\\\\|[~.]{0,2}\/)[^"“”]*)["'”’]$/

interface Slip {
  effect: string
  /** What may have been meant, by the title of its fix. */
  readings: [title: string, meant: string][]
}

/** Word turns both `--` and `-` into one dash, and `-jar` is as good a flag as `--port`. */
function hyphensFor(mark: string, flag: string): string[] {
  if (mark.length > 1 || mark === '—' || /^\w+-/.test(flag)) return ['--']
  return /^.(?:[= ]|$)/.test(flag) ? ['-'] : ['--', '-']
}

function slipIn({ text, shell }: Word): Slip | undefined {
  const [mark] = DASHED_FLAG.exec(text) ?? []
  if (mark) {
    const flag = text.slice(mark.length)
    const choices = hyphensFor(mark, flag)
    return {
      effect: `starts with a dash, as Word and web pages write it, so the program will not take it for an option. Write ${listOf(
        choices.map((hyphens) => `"${hyphens}"`),
        'or',
      )}.`,
      readings: choices.map((hyphens) => [`Write "${hyphens}" in place of the dash`, hyphens + flag]),
    }
  }
  const [, lead = '', path] = (shell ? undefined : QUOTED_PATH.exec(text)) ?? []
  const effect =
    "has quotes of its own, which become a part of the file's name. Remove them, even if the path has spaces."
  return path === undefined ? undefined : { effect, readings: [['Remove the inner quotes', lead + path]] }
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
      yield {
        at: atValue(document, path),
        subject: pathLabel(path),
        message: `"${pathLabel(path)}" ${slip.effect}`,
        fixes: slip.readings.map(([title, meant]) => ({
          title,
          safety: slip.readings.length > 1 ? 'manual' : 'unsafe',
          edits: [document.source.replace(document.valueSpan(path), JSON.stringify(meant))],
        })),
      }
    }
  },
}
