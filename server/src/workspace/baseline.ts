import { readFileSync } from 'node:fs'
import { type Diagnostic, compareText } from '../core/diagnostic'
import { UsageError, causeOf } from '../core/errors'
import { writeAtomically } from '../files/atomic-write'
import { parentOf, relativePath, toEnginePath } from '../files/paths'

export const DEFAULT_BASELINE = 'skillwright-baseline.json'
const FORMAT_VERSION = 1

/** A fault is known by what it is about and not by its line, so that edits around it do not make it new. */
interface KnownFault {
  file: string
  code: string
  subject: string
  count: number
}

const keyOf = ({ file, code, subject }: Omit<KnownFault, 'count'>): string => JSON.stringify([file, code, subject])

/** Paths are from the baseline's own folder, so that it holds wherever the command is run. */
const identify = ({ file, code, subject = '' }: Diagnostic, baseline: string): Omit<KnownFault, 'count'> => ({
  file: relativePath(parentOf(toEnginePath(baseline)), file),
  code,
  subject,
})

/** A check that did not finish is never an old fault, and advice never fails a run. */
const canBeKnown = ({ unfinished, severity }: Diagnostic): boolean => !unfinished && severity !== 'info'

/** Replaces an earlier baseline, and no other file. */
export function writeBaseline(path: string, diagnostics: readonly Diagnostic[]): void {
  readFaults(path, { mayBeAbsent: true })
  const faults = new Map<string, KnownFault>()
  for (const diagnostic of diagnostics.filter(canBeKnown)) {
    const fault = identify(diagnostic, path)
    faults.set(keyOf(fault), { ...fault, count: (faults.get(keyOf(fault))?.count ?? 0) + 1 })
  }
  const sorted = [...faults].sort(([a], [b]) => compareText(a, b)).map(([, fault]) => fault)
  writeAtomically(toEnginePath(path), `${JSON.stringify({ version: FORMAT_VERSION, faults: sorted }, null, 2)}\n`, {
    replace: true,
  })
}

export function withoutKnownFaults(path: string, diagnostics: readonly Diagnostic[]): Diagnostic[] {
  const left = new Map(readFaults(path, { mayBeAbsent: false }).map((fault) => [keyOf(fault), fault.count]))
  return diagnostics.filter((diagnostic) => {
    const key = keyOf(identify(diagnostic, path))
    const count = canBeKnown(diagnostic) ? (left.get(key) ?? 0) : 0
    if (count > 0) left.set(key, count - 1)
    return count <= 0
  })
}

function readFaults(path: string, { mayBeAbsent }: { mayBeAbsent: boolean }): KnownFault[] {
  let content: { version?: unknown; faults?: unknown } | null
  try {
    content = JSON.parse(new TextDecoder().decode(readFileSync(path))) as typeof content
  } catch (error) {
    if (mayBeAbsent && (error as NodeJS.ErrnoException).code === 'ENOENT') return []
    throw new UsageError(
      `${path} cannot be read as a baseline: ${error instanceof SyntaxError ? 'it is not JSON' : causeOf(error)}.`,
    )
  }
  if (typeof content?.version === 'number' && content.version > FORMAT_VERSION) {
    throw new UsageError(`${path} was written by a newer Skillwright. Update to use it.`)
  }
  const isFault = (fault: Partial<KnownFault> | null): boolean =>
    typeof fault?.file === 'string' && typeof fault.count === 'number'
  if (!Array.isArray(content?.faults) || !content.faults.every(isFault))
    throw new UsageError(`${path} is not a baseline, and was left as it is.`)
  return content.faults as KnownFault[]
}
