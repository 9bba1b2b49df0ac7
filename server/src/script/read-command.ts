import { memoize } from '../core/lazy'
import { MAX_HANDWRITTEN_BYTES } from '../files/scripts'
import type { TreeFile } from '../files/tree-file'
import { readArgparse } from './argparse'
import { readClick } from './click'
import { type Command, familyOf } from './command'
import { type PythonModule, pythonOf } from './python'
import { importsOf } from './python-imports'
import { isStandardModule } from './python-packages'

/** Undefined for a file that is empty, too long or unreadable. The last has a rule of its own. */
export function readablePython(file: TreeFile | undefined): PythonModule | undefined {
  try {
    return file && file.size > 0 && file.size <= MAX_HANDWRITTEN_BYTES ? pythonOf(file) : undefined
  } catch {
    return undefined
  }
}

/** What a Python script takes on the command line, read once until the file changes. */
export const commandOf = memoize((file: TreeFile): Command | undefined => {
  const module = readablePython(file)
  if (!module) return undefined
  const byArgparse = module.text.includes('argparse') ? readArgparse(module) : undefined
  const byClick = module.text.includes('click') ? readClick(module) : undefined
  const command = byArgparse && byClick ? undefined : (byArgparse ?? byClick ?? readDeafProgram(module))
  for (const member of command ? familyOf(command) : []) {
    for (const subcommand of member.subcommands) subcommand.isComplete &&= member.isComplete
  }
  return command
})

/** The ways in which Python's own library reads the command line, or hands it to other code. */
const READS_ARGUMENTS =
  /arg(?:v|parse)|optparse|getopt|fileinput|unittest|doctest|runpy|importlib|__import__|\b(?:exec|eval)\(|cmdline|pdb|turtle|tkinter/

/** A program that uses only the standard library and never asks for its arguments, so that it ignores them all. */
function readDeafProgram(module: PythonModule): Command | undefined {
  if (READS_ARGUMENTS.test(module.text)) return undefined
  const [start] = module.statementsWith(/^if __name__ == ["']__main__["']/gm)
  if (!start || !module.outline().isWhole || !importsOf(module).every(({ root }) => isStandardModule(root)))
    return undefined
  const declaration = { start: start.start, end: start.end }
  return {
    library: 'none',
    names: [],
    parameters: [],
    subcommands: [],
    abbreviates: false,
    isComplete: true,
    declaration,
  }
}
