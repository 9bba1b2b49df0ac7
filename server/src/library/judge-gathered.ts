import type { Diagnostic } from '../core/diagnostic'
import { EMPTY_CATALOG } from '../core/package'
import { APP } from '../core/target'
import type { FileTree } from '../files/file-tree'
import { isWithin, joinPath, relativePath } from '../files/paths'
import type { Judgement } from '../judging/judgement'
import { SKILLS_FOLDER } from '../open-science/specialist-files'
import { type Packing, type PackingOptions, pack } from '../shipping/pack'
import type { Preview } from '../shipping/preview-types'
import type { Sources } from '../shipping/sources'
import { toPreview } from '../shipping/to-preview'
import type { Library } from './library'

/** Asks the model about a Specialist's tree into which `skills` have been gathered from other folders. */
export async function judgeGathered(
  library: Library,
  tree: FileTree,
  skills: ReadonlyMap<string, FileTree>,
  options: PackingOptions,
): Promise<Packing & { preview: Preview }> {
  const sources = sourcesOf(library, tree)
  const packing = await pack(sources, options)
  const preview = toPreview(atTheirSources(packing.judgement, tree.root, skills), {
    path: tree.root,
    source: 'folder',
    targets: [APP.target],
    settingsOf: sources.settingsOf,
    gathered: [...skills.values()].flatMap(({ root }) => (isWithin(tree.root, root) ? [] : root)),
  })
  return { ...packing, preview }
}

/** For Open-Science alone, whatever the targets are. A marketplace takes no archive, but the folder that `submit` copies. */
function sourcesOf(library: Library, tree: FileTree): Sources {
  const { workspace } = library
  const settings = library.settingsIn(tree.root)
  return {
    folder: tree.root,
    kind: 'specialist',
    roots: [tree.root],
    treeOf: () => tree,
    targetsOf: () => [APP.target],
    context: { targets: [APP.target], builtIns: settings.builtIns, catalog: EMPTY_CATALOG },
    settingsOf(file) {
      const location = workspace.packageAt(file)
      return location ? workspace.settingsOf(location) : settings
    },
    diagnostics: [],
    leftOut: [],
  }
}

/** Points each diagnostic at the file that can be edited. Its fixes were made for another path, so they go. */
function atTheirSources(judgement: Judgement, root: string, skills: ReadonlyMap<string, FileTree>): Judgement {
  const bundle = joinPath(root, SKILLS_FOLDER)
  function moved(diagnostic: Diagnostic): Diagnostic {
    const [name = '', ...rest] = isWithin(bundle, diagnostic.file)
      ? relativePath(bundle, diagnostic.file).split('/')
      : []
    const source = skills.get(name)?.root
    return source ? Object.assign(diagnostic, { file: joinPath(source, rest.join('/')), fixes: [] }) : diagnostic
  }
  // In place, since a candidate knows its explanation by identity.
  return { ...judgement, diagnostics: judgement.diagnostics.map(moved) }
}
