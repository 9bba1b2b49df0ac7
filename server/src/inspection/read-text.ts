import { lazy } from '../core/lazy'
import { DocumentCode } from '../script/document-code'
import { type Code, pythonIn } from '../script/markdown-code'
import { type Found, addFound, nothingFound } from './findings'
import { hiddenText } from './hidden-text'
import { readNode } from './node-code'
import { readPython } from './python-code'
import { readR } from './r-code'
import { namesMadeIn, readShellBlock, readShellScript } from './shell-code'
import { textSignals } from './text-signals'

export type Language = 'markdown' | 'python' | 'r' | 'node' | 'shell' | 'other'

/** By a file's ending, a block's label, or the interpreter after a `#!`. */
const LANGUAGES: [RegExp, Language][] = [
  [/^(?:md|markdown|mdx|rmd|qmd)$/, 'markdown'],
  [/^(?:i?python[\d.]*|py3?|pycon|uv)$/, 'python'],
  [/^(?:r|rscript)$/, 'r'],
  [/^(?:[cm]?[jt]s|[jt]sx|javascript|typescript|node)$/, 'node'],
  [/^(?:(?:ba|z|k)?sh|shell(?:script|-session)?|console|terminal|command)$/, 'shell'],
  [/^(?:ps1|psm1|bat|cmd|pl|rb|php|lua|jl|ipynb|nf|smk|makefile|dockerfile)$/, 'other'],
]

export const languageNamed = (word: string): Language | undefined =>
  LANGUAGES.find(([pattern]) => pattern.test(word.toLowerCase()))?.[1]

type IsOwn = (module: string) => boolean

/** All that one text needs and signals. */
export function readText(text: string, language: Language, isOwn: IsOwn): Found {
  const { needs, signals } = language === 'markdown' ? readMarkdown(text, isOwn) : readCode(text, language, isOwn)
  return { needs, signals: [...signals, ...textSignals(text)] }
}

function readCode(text: string, language: Language | undefined, isOwn: IsOwn): Found {
  if (language === 'python') return readPython(text, isOwn)
  if (language === 'r') return readR(text)
  if (language === 'node') return readNode(text)
  return language === 'shell' ? readShellScript(text) : nothingFound()
}

const RAISES_PRIVILEGE = /\b(?:sudo|doas|pkexec|runas|su -)\s/g

function readMarkdown(text: string, isOwn: IsOwn): Found {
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
    addFound(found, language === 'shell' ? readShellBlock(block, own()) : readCode(code, language, isOwn), block.start)
  }
  // Inline code and a block with no label may be anything, so they show no needs. A command with sudo is still plain.
  for (const code of document.codeWith(RAISES_PRIVILEGE)) {
    if (code.language === '') addFound(found, { needs: [], signals: readShellBlock(code, own()).signals }, code.start)
  }
  return found
}

const isShell = ({ language }: Code): boolean => languageNamed(language) === 'shell'
