import type { Span } from '../core/diagnostic'

/** No argument can hold it, so it can stand between arguments. */
export const BREAK = '\0'

/** What starts a flag: hyphens, or the dashes that a word processor makes of them. */
export const FLAG_MARK = '[-\u2010-\u2014\u2212]{1,2}'

export type Shell = 'posix' | 'cmd' | 'powershell'

const SHELLS: [shell: Shell, program: RegExp, scriptFlag: RegExp][] = [
  ['posix', /^(ba|z|da|k|fi)?sh$/, /^-[a-z]{0,3}c$/],
  ['cmd', /^cmd$/, /^\/[ck]$/i],
  ['powershell', /^(powershell|pwsh)$/, /^-c(ommand)?$/i],
]

/** `bash` for `/bin/bash`, and `npx` for `C:\Tools\NPX.cmd`. */
export const programOf = (word: string): string =>
  word
    .slice(Math.max(word.lastIndexOf('/'), word.lastIndexOf('\\')) + 1)
    .toLowerCase()
    .replace(/\.(exe|cmd|bat)$/, '')

export const isContainer = (program: string): boolean => /^(docker|podman)$/.test(program)

/** Whether a program starts its command where this computer's files and variables are not. */
export const runsElsewhere = (program: string): boolean => isContainer(program) || /^(ssh|wsl|kubectl)$/.test(program)

/** A program such as ssh hands its arguments to a shell, which splits them and takes their quotes off. */
export const readsArgumentsAgain = (program: string): boolean =>
  /^(?:powershell|pwsh|socat)$/.test(program) || (runsElsewhere(program) && !isContainer(program))

export interface Word extends Span {
  index: number
  text: string
  /** The shell that will read it, as in `bash -c WORD`. */
  shell?: Shell
}

/** A program and its arguments as one text, so that one pattern finds `--key VALUE` in two words or in one. */
export class CommandText {
  readonly text: string
  readonly words: Word[] = []
  #quotes: string[] | undefined

  constructor(words: readonly string[]) {
    this.text = words.map((word) => word.replaceAll(BREAK, ' ')).join(BREAK)
    let start = 0
    let named: (typeof SHELLS)[number] | undefined
    let shell: Shell | undefined
    for (const [index, text] of words.entries()) {
      this.words.push({ index, text, start, end: start + text.length, shell })
      start += text.length + 1
      // A POSIX shell reads one word as its script, and those of Windows read all the rest.
      if (shell === 'posix') shell = named = undefined
      else if (named?.[2].test(text)) shell = named[0]
      else named = SHELLS.find(([, program]) => program.test(programOf(text))) ?? named
    }
  }

  wordAt(offset: number): Word {
    let [low, high] = [0, this.words.length - 1]
    while (low < high) {
      const middle = Math.ceil((low + high) / 2)
      if ((this.words[middle]?.start ?? 0) <= offset) low = middle
      else high = middle - 1
    }
    return this.words[low] ?? { index: 0, text: '', start: 0, end: 0 }
  }

  slice({ start, end }: Span): string {
    return this.text.slice(start, end)
  }

  /** What the sticky `pattern` matches at `offset`. */
  read(pattern: RegExp, offset: number): string {
    pattern.lastIndex = offset
    return pattern.exec(this.text)?.[0] ?? ''
  }

  /** What `pattern`, which ends in `$`, matches just before `offset`. */
  readBefore(pattern: RegExp, offset: number): string {
    return pattern.exec(this.text.slice(Math.max(0, offset - 40), offset))?.[0] ?? ''
  }

  /** The quotation mark that is open at `offset`, or nothing. */
  quoteAt(offset: number): string {
    if (!this.#quotes) {
      let open = ''
      this.#quotes = this.text.split('').map((char, at) => {
        const before = open
        const isQuote = (char === '"' || char === "'") && this.text[at - 1] !== '\\'
        if (char === BREAK || (isQuote && char === open)) open = ''
        else if (isQuote && !open) open = char
        return before
      })
    }
    return this.#quotes[offset] ?? ''
  }

  /** The words with `span` replaced. One that is cut away whole is undefined. */
  replacing(span: Span, put: string): (string | undefined)[] {
    return this.words.map(({ text, start, end }) => {
      if (span.end < start || span.start > end) return text
      const isFirst = span.start >= start
      const rest = text.slice(0, Math.max(0, span.start - start)) + (isFirst ? put : '') + text.slice(span.end - start)
      return rest === '' ? undefined : rest
    })
  }
}
