import { diffArrays } from 'diff'
import type { Edit } from '../core/diagnostic'
import { SourceText } from '../core/source-text'
import { parentOf } from '../files/paths'
import { decodeText } from '../files/tree-file'
import { planFixes } from './fix'
import { Workspace } from './workspace'

const linesOf = (text: string): string[] => text.split(/(?<=\n|\r(?!\n))/)

/**
 * The safe text fixes of one file, repeated until they settle, as edits to its present text. Rewriting the file
 * on disk, as dropping a byte order mark does, would make an editor's next save fail, so that is no part of it.
 */
export function safeEditsOf(workspace: Workspace, file: string): Edit[] {
  const scratch = new Workspace({ buffers: workspace.overlay.entries() })
  for (const location of workspace.packagesAt(file)) scratch.add(location)
  scratch.settings.forFolder(parentOf(file))
  const plan = planFixes(
    { workspace: scratch, covers: () => true },
    { accepts: (_, { action, edits = [] }) => !action && edits.every((edit) => edit.file === file) },
  )
  const [change] = plan.changes
  if (!change?.before) return []

  const source = SourceText.of(file, decodeText(change.before).text)
  const edits: Edit[] = []
  let at = 0
  let removed = 0
  const parts = diffArrays(linesOf(source.text), linesOf(decodeText(change.after).text))
  for (const [index, part] of parts.entries()) {
    const text = part.value.join('')
    if (!part.added) at += text.length
    if (part.removed) removed = text.length
    if (!part.added && !(part.removed && !parts[index + 1]?.added)) continue
    edits.push(source.replace({ start: at - removed, end: at }, part.added ? text : ''))
    removed = 0
  }
  return edits
}
