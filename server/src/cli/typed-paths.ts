import { lstatSync } from 'node:fs'
import type { Command } from 'commander'
import { caseBlindKey, toEnginePath } from '../files/paths'
import { realPathOf } from '../files/select-files'
import { expandWildcards } from './wildcards'

/** What the help calls a value that is a path, as in `<paths...>` and `--into <dir>`. */
const PATH_VALUE = /\b(paths?|file|folder|dir|template|specialist)\b/

const expanded = (paths: string[]): string[] => (process.platform === 'win32' ? paths.flatMap(expandWildcards) : paths)

/**
 * On Windows and macOS, `COUNT` opens the folder `count`. The letter case of a name matters to the verdict,
 * so a command is given its paths as the disk spells them, and not as they were typed.
 */
export function respellPaths(command: Command): void {
  const respell = (value: unknown): unknown =>
    Array.isArray(value)
      ? expanded(value as string[]).map(respell)
      : typeof value === 'string'
        ? spelledAsOnDisk(value)
        : value

  const workingFolder = spelledAsOnDisk('.')
  if (workingFolder !== '.') process.chdir(workingFolder)
  command.registeredArguments.forEach((argument, index) => {
    if (PATH_VALUE.test(argument.name())) command.processedArgs[index] = respell(command.processedArgs[index])
  })
  for (const option of command.options) {
    const [key, valueName = ''] = [option.attributeName(), option.flags.split('<')[1]]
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
