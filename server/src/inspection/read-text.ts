import { lazy } from '../core/lazy'
import { DocumentCode } from '../script/document-code'
import { type Code, pythonIn } from '../script/markdown-code'
import { type Found, addFound } from './findings'
import { hiddenText } from './hidden-text'
import { MAY_INSTALL, installsIn } from './installs'
import { readNode } from './node-code'
import { readPython } from './python-code'
import { readR } from './r-code'
import { namesMadeIn, readShellBlock, readShellScript } from './shell-code'
import { signalsAt, textSignals } from './text-signals'

export type Language = 'markdown' | 'python' | 'r' | 'node' | 'shell' | 'other'

/** By a file's ending, a block's label, or the interpreter after a `#!`. */
const LANGUAGES: [RegExp, Language][] = [
  [/^(?:md|markdown|mdx|rmd|qmd)$/, 'markdown'],
  [/^(?:i?python[\d.]*|py3?|pycon|uv)$/, 'python'],
  [/^(?:r|rscript|rprofile)$/, 'r'],
  [/^(?:[cm]?[jt]s|[jt]sx|javascript|typescript|node)$/, 'node'],
  [/^(?:(?:ba|z|k|fi)?sh|shell(?:script|-session)?|console|terminal|command)$/, 'shell'],
  [/^(?:ps1|psm1|bat|cmd|pl|rb|php|lua|jl|ipynb|nf|smk|makefile|mk|snakefile|justfile|dockerfile)$/, 'other'],
]

export function languageNamed(word: string): Language | undefined {
  const name = word.toLowerCase()
  return LANGUAGES.find((row) => row[0].test(name))?.[1]
}

/** What the package itself provides, so that nobody has to install or set it. */
export interface OwnCode {
  isModule: (name: string) => boolean
  /** The variables and functions that its files of this name make, for a shell script that sources one. */
  shellNamesIn: (fileName: string) => string[]
}

/** All that one text needs and signals. */
export function readText(text: string, language: Language, ownCode: OwnCode): Found {
  const { needs, signals } = language === 'markdown' ? readMarkdown(text, ownCode) : readCode(text, language, ownCode)
  return { needs, signals: [...signals, ...textSignals(text)] }
}

/** In a language that is not parsed: at the start of a line, of a notebook's command or of a setting's value, or after `&&`. */
const STARTS_WITH_SUDO = /\bsudo(?<=(?:^[ \t]{0,40}@?|"!|": "|&& )sudo)[ \t]+[-\w./]/gm

function readCode(text: string, language: Language | undefined, ownCode: OwnCode): Found {
  if (language === 'python') return readPython(text, ownCode.isModule)
  if (language === 'r') return readR(text)
  if (language === 'node') return readNode(text)
  if (language === 'shell') return readShellScript(text, ownCode.shellNamesIn)
  return { needs: [], signals: language === 'other' ? signalsAt(text, STARTS_WITH_SUDO, 'privilege') : [] }
}

/** "Never use `sudo pip`" is prose about sudo. */
const RAISES_PRIVILEGE = /\b(?:sudo|doas|pkexec|runas|su -)\s(?<!\b(?:[Nn]ever|[Dd]o not|[Dd]on't) (?:use|run) `sudo )/g
/** Markdown's older kind of code block is only indented. */
const INDENTED_SUDO = /\bsudo(?<=\n\r?\n(?:(?: {4}|\t).{0,200}\r?\n){0,10}(?: {4,12}|\t)(?:\$ )?sudo) [-\w./]/g

function readMarkdown(text: string, ownCode: OwnCode): Found {
  const document = new DocumentCode(text)
  const found: Found = { needs: [], signals: hiddenText(document) }
  const own = lazy(() =>
    namesMadeIn(
      document
        .blocks()
        .flatMap((block) => (isShell(block) ? block.text : []))
        .join('\n'),
    ),
  )
  for (const block of document.blocks()) {
    const language = languageNamed(block.language)
    const code = language === 'python' ? pythonIn(block) : block.text
    addFound(
      found,
      language === 'shell' ? readShellBlock(block, own()) : readCode(code, language, ownCode),
      block.start,
    )
  }
  // Inline code and a block with no label may be anything, so they show no needs. Sudo and installing are still plain.
  for (const code of document.codeWith(RAISES_PRIVILEGE)) {
    if (/^(?:|text|txt|plain(?:text)?)$/.test(code.language))
      addFound(found, { needs: [], signals: readShellBlock(code, own()).signals }, code.start)
  }
  for (const code of document.codeWith(MAY_INSTALL)) addFound(found, installsIn(code.text), code.start)
  for (const signal of signalsAt(text, INDENTED_SUDO, 'privilege'))
    if (!document.codeAt(signal.start)) found.signals.push(signal)
  return found
}

const isShell = ({ language }: Code): boolean => languageNamed(language) === 'shell'
