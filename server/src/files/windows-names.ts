import { quote } from '../core/phrases'
import { maskSecrets } from '../core/secrets'
import { type FileTree, foldersOf } from './file-tree'
import { caseBlindKey } from './paths'

// Windows ignores an extension here, and spaces before it.
const DEVICE = /^(con|prn|aux|nul|conin\$|conout\$|com[1-9¹²³]|lpt[1-9¹²³])(?= *(\.|$))/i
// eslint-disable-next-line no-control-regex -- Windows forbids these too
const FORBIDDEN = /[<>:"|?*\0-\x1F]/

/** Why Windows cannot have a file or folder of this name, as a clause that follows "the name". */
export function windowsNameProblem(name: string): string | undefined {
  const forbidden = FORBIDDEN.exec(name)?.[0]
  if (forbidden) return `has ${quote(forbidden)} in it`
  if (/[. ]$/.test(name)) return 'ends in a dot or a space'
  const device = DEVICE.exec(name)?.[0]
  return device && `is reserved for the device ${device.toUpperCase()}`
}

/** Why this computer cannot create a relative path, as a clause that follows the path. */
export function unwritableCause(path: string, platform = process.platform): string | undefined {
  const problem = platform === 'win32' ? path.split('/').map(windowsNameProblem).find(Boolean) : undefined
  return problem && `has a name that Windows does not allow (it ${problem})`
}

/** Why this computer cannot create all of these files and folders, as a sentence. */
export function unwritableAmong(paths: Iterable<string>, platform = process.platform): string | undefined {
  if (platform !== 'win32' && platform !== 'darwin') return undefined
  const seen = new Map<string, string>()
  for (const path of paths) {
    const key = caseBlindKey(path)
    const [cause, twin] = [unwritableCause(path, platform), seen.get(key)]
    if (cause) return maskSecrets(`${path} ${cause}.`)
    if (twin) return maskSecrets(`${twin} and ${path} count as the same name on this computer.`)
    seen.set(key, path)
  }
  return undefined
}

/** The same for a package's files in a folder of this name. */
export const unwritableIn = (folder: string, tree: FileTree, platform = process.platform): string | undefined =>
  unwritableAmong([folder], platform) ?? unwritableAmong([...tree.files.keys(), ...foldersOf(tree)], platform)
