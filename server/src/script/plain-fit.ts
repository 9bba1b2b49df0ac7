import { memoize } from '../core/lazy'
import type { TreeFile } from '../files/tree-file'
import { readablePython } from './read-command'

// Most commands are right. Seeing that in the text of the script spares following its parser, which is the dearest
// part of a check. Whatever is not plain goes the long way.

/** A call of `add_argument` that starts a line, with its flags, or else a long string, which is passed over. */
const DECLARATION =
  /\.add_argument\((?<=^[ \t]*[\w.]+\.add_argument\()\s*((?:["']-[\w-]+["'],?\s*)*)|"""[^]*?"""|'''[^]*?'''/gm

const hasSeveralParsers = (text: string): boolean =>
  text.includes('add_subparsers') || text.split('ArgumentParser(', 3).length > 2

/** For each flag, the text of its list of choices if it has one. */
const declaredIn = memoize((file: TreeFile): Map<string, string | undefined> | undefined => {
  const text = readablePython(file)?.text ?? ''
  if (hasSeveralParsers(text)) return undefined
  const calls = [...text.matchAll(DECLARATION)].filter(([, flags]) => flags !== undefined)
  const declared = new Map<string, string | undefined>()
  for (const [at, { index, 1: flags = '' }] of calls.entries()) {
    const choices = /\bchoices\s*=\s*(?:\[[^\]]*)?/.exec(text.slice(index, calls[at + 1]?.index))?.[0]
    if (flags === '' && choices !== undefined) return undefined
    for (const flag of flags.match(/-[\w-]+/g) ?? []) declared.set(flag, choices?.replaceAll("'", '"'))
  }
  return declared.size > 0 ? declared.set('--help', undefined) : undefined
})

/** Whether a script with one parser spells out each flag among these words, and each value that has to be a choice. */
export function plainlyTakes(file: TreeFile, words: string[]): boolean {
  const declared = declaredIn(file)
  let choices: string | undefined
  return words.every((word) => {
    if (!/^[[(]*[-–—]/.test(word)) return declared !== undefined && (choices?.includes(`"${word}"`) ?? true)
    choices = declared?.get(word)
    return declared?.has(word)
  })
}
