import { memoize } from '../core/lazy'
import { maskSecrets } from '../core/secrets'
import type { FileTree } from '../files/file-tree'
import { baseName } from '../files/paths'
import { MAX_TEXT_BYTES, type TreeFile, toPlainUtf8 } from '../files/tree-file'
import { isRequirementsFile, requirementsIn } from '../script/requirements'
import type { Need, NeedKind } from './inspection-types'
import { needKey } from './needs'

/** The files other than `requirements.txt` that list packages, and whose packages those are. */
const LISTS: [RegExp, NeedKind[]][] = [
  [/^(?:pyproject\.toml|setup\.(?:py|cfg)|Pipfile)$/, ['python']],
  [/^(?:environment\.ya?ml|pixi\.toml)$/, ['python', 'r']],
  [/^(?:DESCRIPTION|renv\.lock)$/, ['r']],
  [/^package\.json$/, ['node']],
]

/** The packages that a script lists for `uv run` and its like. */
const INLINE_LIST = /^# \/\/\/ script\s[^]{0,4000}?^# \/\/\/\s*$/m

/** The key of the package that this one is a build of, as `opencv-python-headless` is of `opencv-python`. */
export const plainBuildOf = (key: string): string =>
  key.startsWith('python ')
    ? key.replace(/-(?:contrib|headless|binary|wheel|pypi|cpu|gpu|macos|cu(?:da)?\d+x?)\b/g, '')
    : key

/** A line of a `requirements.txt`. Its name is surely pip's, and not conda's. */
export interface Listed extends Pick<Need, 'name' | 'versions'> {
  key: string
  /** All that follows the name. */
  rest: string
}

const VERSIONS = /^(?:\[[\w., -]*\] *)?([<>=!~][\w<>=!~.*, ]+)(?:;|$)/
/** Elsewhere a token may stand anywhere in an address, even in its path. */
const PUBLIC_ADDRESS = /:\/\/(?:git@)?(?:github\.com|gitlab\.com|bitbucket\.org)\/[^?]*$/
/** A build such as `+cpu` is only on an index of its own, and the plain version matches it too. */
const LOCAL_BUILD = /(?<===[\w.]{1,40})\+[\w.]+/
/** pip stops at this. With the bare name, it would install a stranger's package from the index. */
const WITHHELD = '@ <an address that may hold a password>'

/** pip reads UTF-16 too, which is what `pip freeze > requirements.txt` writes in Windows PowerShell. */
const plainTextOf = (file: TreeFile): string => toPlainUtf8(file.read(MAX_TEXT_BYTES)).toString()

export const requiredIn = memoize(({ files }: FileTree): Listed[] =>
  [...files]
    .flatMap(([path, file]) => (isRequirementsFile(path) ? requirementsIn(plainTextOf(file)) : []))
    .map(({ name, rest }) => {
      const written = rest
        .replace(/\s--[^]*|\\$/, '')
        .replace(LOCAL_BUILD, '')
        .trim()
      const versions = VERSIONS.exec(written)?.[1]?.trim()
      const mayHoldSecret =
        (written.includes('://') && !(PUBLIC_ADDRESS.test(written) && written.split('://').length === 2)) ||
        maskSecrets(written) !== written
      return { key: needKey('python', name), name, versions, rest: mayHoldSecret ? WITHHELD : written }
    }),
)

/** Undefined where the versions say it all. */
export const asListed = (lines: readonly Listed[] = []): string[] | undefined =>
  lines.some(({ rest, versions = '' }) => rest !== versions) ? [...new Set(lines.map(({ rest }) => rest))] : undefined

/** What a package's own lists declare, by `needKey`, with the versions that they ask for where that is known. */
export function declaredIn(tree: FileTree): Map<string, string | undefined> {
  const declared = new Map<string, string | undefined>()
  function addWords(text: string, kinds: NeedKind[]): void {
    for (const [word] of text.matchAll(/(?:@[\w.-]+\/)?[\w.-]+/g)) {
      const name = word.replace(/^(?:r|bioconductor)-/, '')
      for (const key of kinds.map((kind) => needKey(kind, kind === 'r' ? name : word).toLowerCase()))
        if (!declared.has(key)) declared.set(key, undefined)
    }
  }
  for (const [path, file] of tree.files) {
    const kinds = LISTS.find(([name]) => name.test(baseName(path)))?.[1]
    if (kinds) addWords(file.decode().text, kinds)
    else if (path.endsWith('.py')) addWords(INLINE_LIST.exec(file.read(8192).toString())?.[0] ?? '', ['python'])
  }
  for (const { key, versions } of requiredIn(tree)) declared.set(key, versions)
  return declared
}
