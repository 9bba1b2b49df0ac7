import { treeOf } from '../../server/src/files/file-tree'
import { MemoryFile } from '../../server/src/files/tree-file'
import { contentsOfTree } from '../../server/src/inspection/contents'
import { inspectPackage } from '../../server/src/inspection/inspect'
import { skillText } from '../support/samples'

export const fenced = (language: string, code: string) => `\`\`\`${language}\n${code}\n\`\`\`\n`

/** Inspects a Skill with this body, or with these files. */
export function inspect(given) {
  const files =
    typeof given === 'string' ? { 'SKILL.md': skillText('count', given) } : { 'SKILL.md': skillText(), ...given }
  const tree = treeOf(
    '/count',
    Object.entries(files).map(([path, content]) => [path, new MemoryFile(content)]),
  )
  return inspectPackage(contentsOfTree('skill', tree))
}

export const needsOf = (given) => inspect(given).needs.map(({ kind, name }) => `${kind} ${name}`)
export const signalsOf = (given) => inspect(given).signals.map(({ kind }) => kind)
