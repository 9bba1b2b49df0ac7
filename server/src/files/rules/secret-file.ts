import { type Place, wholeFile } from '../../core/diagnostic'
import type { Rule } from '../../core/rule'
import { type FileTree, sourceOf } from '../file-tree'
import { joinPath } from '../paths'
import { isNamedForSecrets, keyStoreKind, namedSecretsIn } from '../secret-files'
import type { TreeFile } from '../tree-file'
import { skillWith } from './examples'
import { leaveOut } from './leave-out'

export const secretFile: Rule<FileTree> = {
  code: 'files/secret-file',
  severity: 'warning',
  blocksWriting: true,
  summary: 'A file of keys or passwords would be packaged',
  why: 'Whoever gets the package gets the credentials. These are key stores such as `client.p12`, and files such as `secrets.env` or `credentials.json` in which a key or a password has a real value. A file that holds only placeholders is packed. To share one file on purpose, turn this rule off for its path under `overrides` in `skillwright.json`.',
  example: {
    bad: skillWith(undefined, { 'lab.env': 'DB_PASSWORD=plover-Quartz-81' }),
    good: skillWith(undefined, { 'lab.env': 'DB_PASSWORD=your-password-here' }),
  },
  *check(tree) {
    for (const [path, file] of tree.files) {
      const found = credentialsIn(tree, path, file)
      if (!found) continue
      yield {
        at: found.at,
        message: `${path} ${found.fact}, so Skillwright will not package, install or import it. List it in .skillignore. If it is meant to be shared, turn this rule off for the file under "overrides" in skillwright.json.`,
        fixes: leaveOut(tree, path),
      }
    }
  },
}

function credentialsIn(tree: FileTree, path: string, file: TreeFile): { at: Place; fact: string } | undefined {
  const whole = (): Place => wholeFile(joinPath(tree.root, path))
  try {
    const store = keyStoreKind(path, file)
    if (store) return { at: whole(), fact: `is ${store}` }
    // A token of a known kind is reported where it stands, by `files/secret`.
    const source = isNamedForSecrets(path) && file.secrets().length === 0 ? sourceOf(tree, path) : undefined
    if (!source) return undefined
    // Without its zero bytes, ASCII reads the same in every encoding.
    const text = source.text.replaceAll('\0', '').replace(/^\uFFFD+/, '')
    const [first] = namedSecretsIn(path, text)
    const fact = first?.name
      ? `gives ${first.name} what looks like a real value`
      : 'holds what looks like a real secret'
    return first && { at: text === source.text ? source.at(first) : whole(), fact }
  } catch {
    // A file that cannot be read has a rule of its own.
    return undefined
  }
}
