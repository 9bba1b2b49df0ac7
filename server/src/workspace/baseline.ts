import { readFileSync } from 'node:fs'
import { resolve } from 'node:path'
import { type Diagnostic, compareText, isError } from '../core/diagnostic'
import { UsageError, causeOf } from '../core/errors'
import { maskSecrets } from '../core/secrets'
import { writeAtomically } from '../files/atomic-write'
import { statOrNothing } from '../files/disk-file'
import { toPlainUtf8 } from '../files/encoding'
import { parentOf, relativePath, toEnginePath } from '../files/paths'
import { yamlSyntax } from '../skill/rules/yaml-syntax'

export const DEFAULT_BASELINE = 'skillwright-baseline.json'
const FORMAT_VERSION = 1

/** A fault is known by what it is about and not by its line, so that edits around it do not make it new. */
interface KnownFault {
  file: string
  code: string
  subject: string
  count: number
  /** Set where they were only warnings, so that the entry hides no error. Without it, an entry hides both. */
  severity?: 'warning'
}

const keyOf = ({ file, code, subject }: Omit<KnownFault, 'count'>): string => JSON.stringify([file, code, subject])

/** Paths are from the baseline's own folder, so that it holds wherever the command is run. */
const identify = ({ file, code, subject = '' }: Diagnostic, baseline: string): Omit<KnownFault, 'count'> => ({
  file: maskSecrets(relativePath(parentOf(toEnginePath(baseline)), file)),
  code,
  subject,
})

/** A check that did not finish is never an old fault, and advice never fails a run. */
const canBeKnown = ({ unfinished, severity }: Diagnostic): boolean => !unfinished && severity !== 'info'

/** Whether a run looked for faults of this rule in this file. */
export type Coverage = (file: string, code: string) => boolean

export interface Comparison {
  /** The diagnostics that the baseline does not hold. */
  diagnostics: Diagnostic[]
  /** How many of its faults the run looked for and did not find. */
  mended: number
}

const wasCovered = (path: string, covers: Coverage, { file, code }: KnownFault): boolean =>
  covers(toEnginePath(resolve(parentOf(toEnginePath(path)), file)), code)

/** The first release reported these once for a file, with no subject. Such an entry still covers every place in it. */
const ONCE_FOR_A_FILE: ReadonlySet<string> = new Set(['skill/dollar-eaten'])

/** Which key is to blame for broken YAML may differ between releases, so these are counted for the whole file. */
const comparedAs = (fault: Omit<KnownFault, 'count'>): string =>
  keyOf(fault.code === yamlSyntax.code ? { ...fault, subject: '' } : fault)

const together = (fault: KnownFault, earlier: KnownFault | undefined): KnownFault =>
  earlier ? { ...fault, count: fault.count + earlier.count, severity: fault.severity && earlier.severity } : fault

function compare(path: string, known: KnownFault[], diagnostics: readonly Diagnostic[], covers: Coverage): Comparison {
  const left = new Map<string, KnownFault>()
  for (const fault of known) left.set(comparedAs(fault), together(fault, left.get(comparedAs(fault))))
  const unknown = diagnostics.filter((diagnostic) => {
    if (diagnostic.severity === 'info') return true
    const identity = identify(diagnostic, path)
    const wholeFile = ONCE_FOR_A_FILE.has(identity.code) ? left.get(keyOf({ ...identity, subject: '' })) : undefined
    if (wholeFile) wholeFile.count = 0
    const fault = left.get(comparedAs(identity))
    const isNew = !wholeFile && (!fault || --fault.count < 0 || (fault.severity === 'warning' && isError(diagnostic)))
    return isNew || !canBeKnown(diagnostic)
  })
  const gone = [...left.values()].filter((fault) => fault.count > 0 && wasCovered(path, covers, fault))
  return { diagnostics: unknown, mended: gone.reduce((sum, { count }) => sum + count, 0) }
}

export const compareWithBaseline = (path: string, diagnostics: readonly Diagnostic[], covers: Coverage): Comparison =>
  compare(path, readFaults(path, { mayBeAbsent: false }), diagnostics, covers)

/** Replaces the part of a baseline that the run covered, and keeps the rest. It replaces no other kind of file. */
export function writeBaseline(path: string, diagnostics: readonly Diagnostic[], covers: Coverage): Comparison {
  const stats = statOrNothing(path)
  if (stats?.isDirectory())
    throw new UsageError(
      `${path} is a folder, so the baseline cannot be written there. Name the folders to check first, and the baseline last.`,
    )
  if (stats && !stats.isFile()) throw new UsageError(`${path} is not an ordinary file, and was left as it is.`)
  const known = readFaults(path, { mayBeAbsent: true })
  const faults = new Map<string, KnownFault>()
  for (const diagnostic of diagnostics.filter(canBeKnown)) {
    const fault: KnownFault = {
      ...identify(diagnostic, path),
      count: 1,
      severity: isError(diagnostic) ? undefined : 'warning',
    }
    faults.set(keyOf(fault), together(fault, faults.get(keyOf(fault))))
  }
  for (const fault of known)
    if (!faults.has(keyOf(fault)) && !wasCovered(path, covers, fault)) faults.set(keyOf(fault), fault)
  const sorted = [...faults].sort(([a], [b]) => compareText(a, b)).map(([, fault]) => fault)
  writeAtomically(toEnginePath(path), `${JSON.stringify({ version: FORMAT_VERSION, faults: sorted }, null, 2)}\n`, {
    replace: true,
  })
  return {
    diagnostics: diagnostics.filter((diagnostic) => !canBeKnown(diagnostic)),
    mended: compare(path, known, diagnostics, covers).mended,
  }
}

function readFaults(path: string, { mayBeAbsent }: { mayBeAbsent: boolean }): KnownFault[] {
  let content: { version?: unknown; faults?: unknown } | null
  try {
    content = JSON.parse(toPlainUtf8(readFileSync(path)).toString()) as typeof content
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
  return (content.faults as KnownFault[]).map((fault) => ({ ...fault, file: maskSecrets(fault.file) }))
}
