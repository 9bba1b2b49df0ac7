import { existsSync } from 'node:fs'
import { findOwnSecrets } from '../connector/own-secrets'
import { type Diagnostic, type Edit, type Fix, automaticFix } from '../core/diagnostic'
import { SourceText, applyEdits } from '../core/source-text'
import { writeAtomically } from '../files/atomic-write'
import { DiskFile } from '../files/disk-file'
import { baseName, parentOf } from '../files/paths'
import { BYTE_ORDER_MARK, MAX_TEXT_BYTES, decodeText, toPlainUtf8 } from '../files/tree-file'
import { isMarkdown } from '../skill/mentions'
import { type Scope, checkScope } from './check'
import { SETTINGS_NAME } from './settings'

/** One fix may uncover the next fault, but none of ours needs this many turns. */
const MAX_ROUNDS = 25

export interface FileChange {
  file: string
  /** Null for a new file. */
  before: Buffer | null
  after: Buffer
}

export interface FixPlan {
  changes: FileChange[]
  fixCount: number
}

export interface FixOptions {
  unsafe?: boolean
  accepts?: (diagnostic: Diagnostic, fix: Fix) => boolean
}

/** Applies fixes to the workspace's overlay until none is left, and says what that changed. It writes nothing. */
export function planFixes(scope: Scope, { unsafe = false, accepts = () => true }: FixOptions = {}): FixPlan {
  const { workspace } = scope
  const changes = new Map<string, FileChange>()
  let fixCount = 0

  function change(file: string, after: Buffer): void {
    const before = changes.get(file)?.before ?? (existsSync(file) ? workspace.overlay.open(file).read() : null)
    changes.set(file, { file, before, after })
    workspace.setContent(file, after)
    if (baseName(file) === SETTINGS_NAME) {
      workspace.settings.forget(parentOf(file))
      workspace.settings.forFolder(parentOf(file))
    }
  }

  function canApply({ edits = [], action }: Fix): boolean {
    if (action)
      return (
        action.kind === 'saveAsUtf8' ||
        (action.kind === 'create' && !changes.has(action.file) && !existsSync(action.file))
      )
    // Text that was decoded with losses, or only in part, cannot be written back.
    return edits.every(({ file }) => {
      const current = workspace.overlay.open(file)
      return current.size <= MAX_TEXT_BYTES && current.decode().encoding === 'utf-8'
    })
  }

  for (let round = 0; round < MAX_ROUNDS; round++) {
    const fixes = checkScope(scope).diagnostics.flatMap((diagnostic) => {
      const fix = automaticFix(diagnostic)
      return fix && (unsafe || fix.safety === 'safe') && accepts(diagnostic, fix) && canApply(fix) ? fix : []
    })
    const { editsByFile, actions, count } = chooseCompatible(fixes)
    if (count === 0) break
    fixCount += count
    for (const action of actions) {
      change(
        action.file,
        action.kind === 'create' ? Buffer.from(action.text) : toPlainUtf8(workspace.overlay.open(action.file).read()),
      )
    }
    for (const [file, edits] of editsByFile) {
      const { text, byteOrderMark } = workspace.overlay.open(file).decode()
      change(file, Buffer.from((byteOrderMark ? BYTE_ORDER_MARK : '') + applyEdits(text, edits)))
    }
  }
  return { changes: [...changes.values()].filter(({ before, after }) => !before?.equals(after)), fixCount }
}

const touches = (a: Edit, b: Edit): boolean =>
  a.range.start.offset <= b.range.end.offset && b.range.start.offset <= a.range.end.offset

/** Fixes that touch each other wait for the next round, when they are made anew from the changed text. */
function chooseCompatible(fixes: Fix[]): {
  editsByFile: Map<string, Edit[]>
  actions: NonNullable<Fix['action']>[]
  count: number
} {
  const actions = new Map(fixes.flatMap(({ action }) => (action ? [[action.file, action] as const] : [])))
  const editsByFile = new Map<string, Edit[]>()
  let count = actions.size
  for (const { edits = [] } of fixes) {
    const clashes = edits.some(
      (edit) => actions.has(edit.file) || editsByFile.get(edit.file)?.some((other) => touches(edit, other)),
    )
    if (clashes || edits.length === 0) continue
    for (const edit of edits) editsByFile.set(edit.file, [...(editsByFile.get(edit.file) ?? []), edit])
    count++
  }
  return { editsByFile, actions: [...actions.values()], count }
}

/** Returns the files that someone else changed since the plan was made, which are left as they are. */
export function writeFixes({ changes }: FixPlan): string[] {
  return changes.flatMap(({ file, before, after }) => {
    if (before && !new DiskFile(file).read().equals(before)) return file
    writeAtomically(file, after, { replace: before !== null })
    return []
  })
}

/** One side of a change, fit to be shown. */
export function maskedText(file: string, bytes: Buffer): string {
  const decoded = decodeText(bytes)
  return (
    (decoded.byteOrderMark ? BYTE_ORDER_MARK : '') +
    new SourceText(file, decoded, isMarkdown(file) ? undefined : findOwnSecrets).masked
  )
}
