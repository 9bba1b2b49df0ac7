import { existsSync } from 'node:fs'
import { findOwnSecrets } from '../connector/own-secrets'
import { type Diagnostic, type Edit, type Fix, automaticFix } from '../core/diagnostic'
import { Refusal, causeOf } from '../core/errors'
import { SourceText, applyEdits } from '../core/source-text'
import { writeAtomically } from '../files/atomic-write'
import { DiskFile } from '../files/disk-file'
import { SETTINGS_NAME } from '../files/own-names'
import { baseName, parentOf } from '../files/paths'
import { BYTE_ORDER_MARK, MAX_TEXT_BYTES, decodeText } from '../files/tree-file'
import { isMarkdown } from '../skill/mentions'
import { type Scope, checkScope } from './check'
import { CONVERSIONS, isConversion } from './file-actions'

/** One fix may uncover the next fault, but none of ours needs this many turns. */
const MAX_ROUNDS = 25

export interface FileChange {
  file: string
  /** Null for a new file. */
  before: Buffer | null
  after: Buffer
  /** How many faults this mends. */
  fixCount: number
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

  function change(file: string, after: Buffer, count: number): void {
    const before = changes.get(file)?.before ?? (existsSync(file) ? workspace.overlay.open(file).read() : null)
    changes.set(file, { file, before, after, fixCount: (changes.get(file)?.fixCount ?? 0) + count })
    workspace.setContent(file, after)
    if (baseName(file) === SETTINGS_NAME) {
      workspace.settings.forget(parentOf(file))
      workspace.settings.forFolder(parentOf(file))
    }
  }

  function canApply({ edits = [], action }: Fix): boolean {
    if (action)
      return (
        isConversion(action.kind) || (action.kind === 'create' && !changes.has(action.file) && !existsSync(action.file))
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
    const { editsByFile, actions, counts } = chooseCompatible(fixes)
    if (actions.length === 0 && editsByFile.size === 0) break
    for (const action of actions) {
      const { kind, file } = action
      if (kind === 'create') change(file, Buffer.from(action.text), 1)
      else if (isConversion(kind)) change(file, CONVERSIONS[kind](workspace.overlay.open(file).read()), 1)
    }
    for (const [file, edits] of editsByFile) {
      const { text, byteOrderMark } = workspace.overlay.open(file).decode()
      change(file, Buffer.from((byteOrderMark ? BYTE_ORDER_MARK : '') + applyEdits(text, edits)), counts.get(file) ?? 0)
    }
  }
  const made = [...changes.values()].filter(({ before, after }) => !before?.equals(after))
  return { changes: made, fixCount: countFixes(made) }
}

export const countFixes = (changes: readonly FileChange[]): number =>
  changes.reduce((sum, { fixCount }) => sum + fixCount, 0)

const touches = (a: Edit, b: Edit): boolean =>
  a.range.start.offset <= b.range.end.offset && b.range.start.offset <= a.range.end.offset

/** Fixes that touch each other wait for the next round, when they are made anew from the changed text. */
function chooseCompatible(fixes: Fix[]): {
  editsByFile: Map<string, Edit[]>
  actions: NonNullable<Fix['action']>[]
  /** The number of fixes that start in each file. */
  counts: Map<string, number>
} {
  const actions = new Map(fixes.flatMap(({ action }) => (action ? [[action.file, action] as const] : [])))
  const editsByFile = new Map<string, Edit[]>()
  const counts = new Map<string, number>()
  const chosen = new Set<Edit[]>()
  for (const { edits = [] } of fixes) {
    // Several faults may share one fix.
    const isShared = chosen.has(edits)
    const clashes = edits.some(
      (edit) => actions.has(edit.file) || editsByFile.get(edit.file)?.some((other) => touches(edit, other)),
    )
    const [first] = edits
    if ((clashes && !isShared) || !first) continue
    chosen.add(edits)
    for (const edit of isShared ? [] : edits) editsByFile.set(edit.file, [...(editsByFile.get(edit.file) ?? []), edit])
    counts.set(first.file, (counts.get(first.file) ?? 0) + 1)
  }
  return { editsByFile, actions: [...actions.values()], counts }
}

/** Returns why the file was left as it is, as a clause, or nothing once it is written. */
export function writeChange({ file, before, after }: FileChange): string | undefined {
  try {
    if (before && !new DiskFile(file).read().equals(before)) return 'it changed in the meantime'
    writeAtomically(file, after, { replace: before !== null, isEdit: true })
    return undefined
  } catch (error) {
    return error instanceof Refusal && typeof error.cause === 'string' ? error.cause : causeOf(error)
  }
}

/** One side of a change, fit to be shown. */
export function maskedText(file: string, bytes: Buffer): string {
  const decoded = decodeText(bytes)
  return (
    (decoded.byteOrderMark ? BYTE_ORDER_MARK : '') +
    new SourceText(file, decoded, isMarkdown(file) ? undefined : findOwnSecrets).masked
  )
}
