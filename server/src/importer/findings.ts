import { type Diagnostic, type Severity, wholeFile } from '../core/diagnostic'
import { formatCount, listOf, quote } from '../core/phrases'
import { type RulePage, diagnose } from '../core/rule'
import type { Target } from '../core/target'

const MAX_PER_RULE = 300
const NAMES_SHOWN = 3

export const quotePath = (path: string): string => quote(path, 200)

/** `"a", "b", "c" and 12 more`. */
export function quotePaths(paths: readonly string[]): string {
  const more = paths.length > NAMES_SHOWN ? [`${formatCount(paths.length - NAMES_SHOWN)} more`] : []
  return listOf([...paths.slice(0, NAMES_SHOWN).map(quotePath), ...more])
}

/** Collects the diagnostics of an archive. Each method gives the message back, as a candidate's reason. */
export class Findings {
  readonly #counts = new Map<string, number>()

  constructor(
    readonly diagnostics: Diagnostic[],
    private readonly targets: readonly Target[],
  ) {}

  /** A fault for any host. */
  add(rule: RulePage, file: string, message: string, severity = rule.severity, host?: Target): string {
    const key = `${rule.code} ${severity}`
    const count = (this.#counts.get(key) ?? 0) + 1
    this.#counts.set(key, count)
    const note = count === MAX_PER_RULE ? ` (This rule stops after ${MAX_PER_RULE} findings in an archive.)` : ''
    const finding = { at: wholeFile(file), message: message + note, severity, hosts: host && { [host]: severity } }
    if (count <= MAX_PER_RULE && (!host || this.targets.includes(host))) this.diagnostics.push(diagnose(rule, finding))
    return message
  }

  /** A fault for Open-Science alone. */
  addForApp(rule: RulePage, file: string, message: string, severity?: Severity): string {
    return this.add(rule, file, message, severity, 'open-science')
  }

  /** What other rules found. */
  include(diagnostics: readonly Diagnostic[]): void {
    for (const diagnostic of diagnostics) this.diagnostics.push(diagnostic)
  }
}
