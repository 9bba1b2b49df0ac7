import { baseName } from '../files/paths'
import type { TreeFile } from '../files/tree-file'
import { type Language, languageNamed } from './read-text'

/** The first bytes of ELF, Mach-O in its four forms, a universal binary or Java class, WebAssembly, and a static library. */
const COMPILED = /^(?:\x7FELF|\xFE\xED\xFA[\xCE\xCF]|[\xCE\xCF]\xFA\xED\xFE|\xCA\xFE\xBA\xBE|\0asm|!<ar)/

/** These are ZIP archives or bytecode, which only their names tell from data. */
const COMPILED_ENDING = /\.(?:jar|pyc|pyo)$/i

/** Settings that hold commands, which a host or an installer runs unasked. */
const HOLDS_COMMANDS = /^(?:package|hooks|\.mcp|settings(?:\.local)?|tasks)\.json$/

/** How a file is to be read, whatever its name claims. Undefined for data. */
export function kindOf(path: string, file: TreeFile): Language | 'compiled' | undefined {
  if (file.size === 0) return undefined
  const start = file.signature()
  if (COMPILED.test(start) || COMPILED_ENDING.test(path) || isWindowsProgram(start, file)) return 'compiled'
  const name = baseName(path)
  if (HOLDS_COMMANDS.test(name)) return 'other'
  const byName = languageNamed(name.slice(name.lastIndexOf('.') + 1))
  if (byName || !start.startsWith('#!')) return byName
  const words = (file.read(200).toString().split('\n', 1)[0] ?? '').split(/[\s/]+/)
  return words.flatMap((word) => languageNamed(word) ?? [])[0] ?? 'other'
}

/** A table may start with "MZ" too, but holds no zero byte. */
const isWindowsProgram = (start: string, file: TreeFile): boolean => start.startsWith('MZ') && file.read(64).includes(0)
