import type { Workspace } from '../workspace/workspace'
import type { AuthoredFile } from './authored-file'
import { completeCommand } from './complete-command'
import { completeFrontmatter, completeMissingBlock } from './complete-frontmatter'
import { completeJson } from './complete-json'
import { completePath } from './complete-path'
import { blockOf, holds } from './frontmatter'
import type { Suggestion } from './suggestion'

/** Best first. */
export async function complete(workspace: Workspace, file: AuthoredFile, offset: number): Promise<Suggestion[]> {
  if ('json' in file) return completeJson(workspace, file, offset)
  const inCommand = completeCommand(file, offset)
  if (inCommand.length > 0) return inCommand
  if (file.role === 'resource') return completePath(file, offset)
  const block = blockOf(file.source.text)
  if (!block) return [...completeMissingBlock(file, offset), ...completePath(file, offset)]
  if (holds(block, offset)) return completeFrontmatter(file, block, offset, workspace.targetsOf(file.location))
  return offset > block.end ? completePath(file, offset) : []
}
