import { nearest } from '../../core/nearest'
import { formatSize } from '../../core/phrases'
import { type FileTree, explainOmission } from '../../files/file-tree'
import { baseName, isWithin, relativePath } from '../../files/paths'
import { changeValueFix } from '../../json/fixes'
import { isPython } from '../../script/python'
import type { FileProblem } from '../../open-science/helpers/faults'
import { MAX_BYTES_OF_ALL_HELPERS, MAX_HELPER_BYTES } from '../../open-science/helpers/sandbox'
import { type HelperRule, faultsOf, helperSample, placeOf } from './subject'

export const helperFile: HelperRule = {
  code: 'helper/file',
  severity: 'error',
  summary: "A helper's Python file is missing or cannot be used",
  why: `The file that \`implementation\` names must be packed with the Skill, and be UTF-8 text of at most ${formatSize(MAX_HELPER_BYTES)}. Open-Science checks that only after its preview has passed.`,
  example: { bad: helperSample({ implementation: 'kernal.py' }), good: helperSample() },
  *check({ tree, manifest }) {
    for (const { at, path, problem } of faultsOf(tree, 'file')) {
      const meant = problem === 'absent' ? likelyMeant(tree, path) : undefined
      const [what, remedy] = describe(tree, path, problem)
      yield {
        at: placeOf(manifest, at),
        subject: path,
        message: `${path} ${what}, so ${manifest.format.consequence}. ${meant ? `Did you mean ${meant}?` : remedy}`,
        fixes: meant ? [changeValueFix(manifest.document, at, meant, 'unsafe')] : [],
      }
    }
  },
}

function likelyMeant({ files }: FileTree, path: string): string | undefined {
  const modules = [...files.keys()].filter(isPython)
  return nearest(path, modules) ?? modules.find((other) => baseName(other) === baseName(path))
}

function describe(tree: FileTree, path: string, problem: FileProblem): [what: string, remedy: string] {
  switch (problem) {
    case 'too-large':
      return [`exceeds the ${formatSize(MAX_HELPER_BYTES)} that a helper may have`, 'Move its data to another file.']
    case 'no-room':
      return [
        `takes the helpers over the ${formatSize(MAX_BYTES_OF_ALL_HELPERS)} that they may have together`,
        'Shorten them.',
      ]
    case 'not-text':
      return ['is not UTF-8 text', 'Save it as UTF-8.']
    case 'absent': {
      const omission = tree.omitted.find((omitted) => isWithin(omitted.path, path))
      if (!omission) return ['is not in this Skill', 'Add it, or change the path.']
      const reason = explainOmission(omission, (file) => relativePath(tree.root, file))
      return [`is left out of the package, as ${reason}`, 'Move or rename it.']
    }
  }
}
