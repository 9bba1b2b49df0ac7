import { memoize } from '../../core/lazy'
import type { FileTree } from '../../files/file-tree'
import type { TreeFile } from '../../files/tree-file'
import { pythonOf } from '../../script/python'
import type { JsonPath } from '../../syntax/json'
import { type LoadFault, exportProblem, loadFaultsOf } from './loading'
import { type Helper, cycleThrough, helperIdentitiesOf, helperManifestOf } from './manifest'
import { BUILT_IN_HELPERS, MAX_BYTES_OF_ALL_HELPERS, MAX_HELPER_BYTES } from './sandbox'

export type FileProblem = 'absent' | 'too-large' | 'no-room' | 'not-text'

/** What is sure to make a fresh app refuse a Skill. `at` leads to the value in `open-science.json`. */
export type HelperFault =
  | { kind: 'manifest' }
  | { kind: 'id'; at: JsonPath; id: string; holder: 'this-skill' | 'built-in' }
  | { kind: 'cycle'; at: JsonPath; ids: string[] }
  | { kind: 'file'; at: JsonPath; path: string; problem: FileProblem }
  | { kind: 'export'; at: JsonPath; path: string; name: string; problem: 'absent' | 'not-callable' }
  | { kind: 'load'; path: string; fault: LoadFault }

export const helperFaultsOf = memoize((tree: FileTree): HelperFault[] => {
  const manifest = helperManifestOf(tree)
  if (!manifest) return []
  const { helpers, isValid, isTooLarge } = manifest
  const ofManifest: HelperFault[] = isValid || isTooLarge ? [] : [{ kind: 'manifest' }]
  return [...ofManifest, ...idFaults(tree, helpers), ...sourceFaults(tree, helpers)]
})

function* idFaults(tree: FileTree, helpers: Helper[]): Generator<HelperFault> {
  const identities = helperIdentitiesOf(tree) ?? []
  const seen = new Set<string>()
  let hasCycle = false
  for (const { index, id, dependencies } of helpers) {
    if (id === undefined) continue
    const holder = seen.has(id) ? 'this-skill' : BUILT_IN_HELPERS.has(id) ? 'built-in' : undefined
    if (holder) yield { kind: 'id', at: ['helpers', index, 'id'], id, holder }
    seen.add(id)
    for (const [place, dependency] of dependencies.entries()) {
      const ids: string[] | undefined =
        dependency === null || hasCycle ? undefined : cycleThrough(id, dependency, identities)
      if (ids) yield { kind: 'cycle', at: ['helpers', index, 'dependencies', place], ids }
      hasCycle ||= ids !== undefined
    }
  }
}

function* sourceFaults(tree: FileTree, helpers: Helper[]): Generator<HelperFault> {
  const loaded = new Set<TreeFile>()
  let total = 0
  for (const { index, implementation: path, exports } of helpers) {
    if (path === undefined) continue
    const file = tree.files.get(path)
    const problem = fileProblem(file, total)
    if (problem) yield { kind: 'file', at: ['helpers', index, 'implementation'], path, problem }
    if (problem || !file) continue
    total += file.size
    const module = pythonOf(file)
    if (!loaded.has(file)) for (const fault of loadFaultsOf(module)) yield { kind: 'load', path, fault }
    loaded.add(file)
    for (const [place, name] of exports.entries()) {
      const problem = name === null ? undefined : exportProblem(module, name)
      if (name !== null && problem)
        yield { kind: 'export', at: ['helpers', index, 'exports', place], path, name, problem }
    }
  }
}

function fileProblem(file: TreeFile | undefined, bytesSoFar: number): FileProblem | undefined {
  if (!file) return 'absent'
  if (file.size > MAX_HELPER_BYTES) return 'too-large'
  if (bytesSoFar + file.size > MAX_BYTES_OF_ALL_HELPERS) return 'no-room'
  const { encoding, text } = file.decode()
  return encoding !== 'utf-8' || text.includes('\0') ? 'not-text' : undefined
}
