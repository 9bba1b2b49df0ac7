// A client starts a program in the project's folder, and a probe starts it in the template's.
import { homedir } from 'node:os'
import { resolve } from 'node:path'
import { listOf, quote } from '../core/phrases'
import { statOrNothing } from '../files/disk-file'
import { baseName, parentOf, relativePath, toEnginePath } from '../files/paths'
import { programOf, runsElsewhere } from './command-text'
import { maskWords } from './own-secrets'
import { commandOf } from './secrets/in-template'
import type { Template } from './template'

const SETTINGS_FOLDER = /^\.(vscode|cursor|gemini|codex|devcontainer|claude|claude-plugin|roo|kiro|windsurf)$/
/** The folder that a container mounts is on this computer, unlike its other paths. */
const MOUNT = /^(\.\.?(?:[\\/][^:]*)?):/
/** Later arguments start from the folder that this names. */
const CHANGES_FOLDER = /^(--directory|--cwd|--prefix|-C)$/
const DOTTED = /^\.\.?([\\/]|$)/
const FILE_NAME = /^[\w.][^:@*${}<>%]*(\.\w+|[\\/][\w.-]*)$|^\.\w+$/
/** It may not exist until the project is built or installed. */
const IN_USUAL_FOLDER = /^(dist|build|out|bin|lib|src|scripts|servers?|target|node_modules|\.?venv)[\\/]/

/** The folder that a client starts this file's servers in. A file of the user's own has none. */
export function projectOf(clientFile: string): string | undefined {
  const folder = parentOf(clientFile)
  const project = SETTINGS_FOLDER.test(baseName(folder)) ? parentOf(folder) : folder
  const isUsers = project === toEnginePath(homedir()) || baseName(clientFile) === 'claude_desktop_config.json'
  return isUsers ? undefined : project
}

const isPath = (text: string, folder: string): boolean =>
  DOTTED.test(text) ||
  (FILE_NAME.test(text) && (IN_USUAL_FOLDER.test(text) || statOrNothing(resolve(folder, text)) !== undefined))

export interface Rebased {
  template: Template
  /** As they were written. */
  paths: string[]
  /** Whether a shell line holds a relative path too, which is left as it is. */
  isInScript: boolean
}

/** Makes the paths that start from the folder `from` start from `to`. With no `to`, they become absolute. */
export function rebased(template: Template, from: string, to: string | undefined): Rebased {
  if (template.transport !== 'stdio' || from === to) return { template, paths: [], isInScript: false }
  const { words } = commandOf(template).command
  const isElsewhere = runsElsewhere(programOf(template.command ?? ''))
  const paths: string[] = []
  let hasLeft = false
  const [command, ...args] = words.map(({ text, index, shell }) => {
    const flag = /^--?[\w-]+(?==)/.exec(text)?.[0]
    const before = flag ?? words[index - 1]?.text ?? ''
    const start = flag ? flag.length + 1 : 0
    const value = text.slice(start)
    const mounted = /^(-v|--volume)$/.test(before) ? MOUNT.exec(value)?.[1] : undefined
    const isFolder = CHANGES_FOLDER.test(before) && /^[\w.][^:$]*$/.test(value)
    const isOurs = !hasLeft && (!isElsewhere || before === '--env-file') && !(shell && /\s/.test(text))
    // A program's bare name is looked up on the PATH.
    const isLookedUp = index === 0 && !/[\\/]/.test(value)
    const path = mounted ?? (isOurs && !isLookedUp && (isFolder || isPath(value, from)) ? value : undefined)
    hasLeft ||= CHANGES_FOLDER.test(before)
    if (path === undefined) return text
    paths.push(path)
    const target = toEnginePath(resolve(from, path.replaceAll('\\', '/')))
    const moved = to === undefined ? target : relativePath(to, target) || '.'
    const dotted = /^(\.\.?(\/|$)|\/|[a-z]:)/.test(moved) ? moved : `./${moved}`
    // cmd.exe takes a "/" for the start of an option.
    return text.slice(0, start) + (shell === 'cmd' ? dotted.replaceAll('/', '\\') : dotted) + value.slice(path.length)
  })
  const isInScript = words.some(
    ({ text, shell }) => shell && /\s["']?(\.\.?[\\/]|[\w-][\w/.-]*\.([cm]?[jt]s|py|sh)\b)/.test(text),
  )
  return { template: { ...template, command, args }, paths, isInScript }
}

/** `the relative path "./a"`. */
export const describePaths = (paths: string[]): string =>
  `the relative ${paths.length === 1 ? 'path' : 'paths'} ${listOf(paths.map((path) => quote(maskWords([path]).join(''))))}`

export const SCRIPT_NOT_REBASED = 'Its shell line names a file by a relative path, which was left as it is.'
