import { lstatSync } from 'node:fs'
import { homedir } from 'node:os'
import type { Command } from 'commander'
import { UsageError } from '../core/errors'
import { caseBlindKey, toEnginePath } from '../files/paths'
import { realPathOf } from '../files/select-files'
import { expandWildcards } from './wildcards'

/** What the help calls a value that is a path, as in `<paths...>` and `--into <dir>`. */
const PATH_VALUE = /\b(paths?|file|folder|dir|template|specialist|library)\b/

/** Does what Windows' shells leave to the program. */
function fromWindowsShell(typed: string): string {
  // Windows PowerShell passes '.\My Skills\' with a quote in place of the last backslash. No name there can hold one.
  const path = typed.replace(/"$/, '\\')
  if (path.includes('"'))
    throw new UsageError(`${path} is not a path. Remove the backslash that stands before its closing quote.`)
  return path.replace(/^~(?=[\\/]|$)/, () => homedir())
}

const isWindows = process.platform === 'win32'
const spelledPath = (typed: string): string => spelledAsOnDisk(isWindows ? fromWindowsShell(typed) : typed)

/** A list of paths as the disk spells them, with any wildcards expanded. */
export const spelledPaths = (typed: readonly string[]): string[] =>
  (isWindows ? typed.map(fromWindowsShell).flatMap(expandWildcards) : typed).map(spelledAsOnDisk)

/**
 * On Windows and macOS, `COUNT` opens the folder `count`. The letter case of a name matters to the verdict,
 * so a command is given its paths as the disk spells them, and not as they were typed.
 */
export function respellPaths(command: Command): void {
  const respell = (value: unknown): unknown =>
    Array.isArray(value) ? spelledPaths(value as string[]) : typeof value === 'string' ? spelledPath(value) : value

  const workingFolder = spelledAsOnDisk('.')
  if (workingFolder !== '.') process.chdir(workingFolder)
  command.registeredArguments.forEach((argument, index) => {
    if (PATH_VALUE.test(argument.name())) command.processedArgs[index] = respell(command.processedArgs[index])
  })
  for (const option of command.options) {
    const [key, valueName = ''] = [option.attributeName(), option.flags.split(/[<[]/)[1]]
    const typed: unknown = command.getOptionValue(key)
    const spelled = PATH_VALUE.test(valueName) ? respell(typed) : typed
    if (spelled !== typed) command.setOptionValue(key, spelled)
  }
}

/** Links are not resolved, and a path that needs no change stays as it was typed. */
function spelledAsOnDisk(typed: string): string {
  try {
    const path = toEnginePath(typed)
    const realNames = realPathOf(path).split('/')
    const spelled = path
      .split('/')
      .map((name, index, names) => {
        const real = realNames.at(index - names.length) ?? name
        return caseBlindKey(real) === caseBlindKey(name) ? real : name
      })
      .join('/')
    // Where case matters, a link named `Count` may lead to a folder named `count` elsewhere.
    const idOf = (file: string): bigint => lstatSync(file, { bigint: true }).ino
    return spelled !== path && idOf(spelled) === idOf(path) ? spelled : typed
  } catch {
    // The command itself says why a path cannot be read.
    return typed
  }
}
