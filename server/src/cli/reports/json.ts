import { type Diagnostic, type Position, type Range, automaticFix } from '../../core/diagnostic'
import type { CheckResult, PackageReport } from '../../core/package'
import { maskDerived } from '../../core/secret-traces'
import { JSON_VERSION, showPath } from '../output'

export function packageJson({
  kind,
  path,
  name,
  description,
  installsAs,
  outcome,
  cause,
  owner,
}: PackageReport): object {
  return {
    kind,
    path: showPath(path),
    name,
    description,
    installsAs: installsAs && maskDerived(installsAs, name ?? ''),
    outcome,
    cause: cause ?? null,
    ...(owner !== undefined && { bundledIn: showPath(owner) }),
  }
}

const positionJson = ({ line, column }: Position): object => ({ line, column })

const rangeJson = (range: Range | null): object | null =>
  range && { start: positionJson(range.start), end: positionJson(range.end) }

export function diagnosticJson(diagnostic: Diagnostic): object {
  const { file, code, severity, message, range, hosts, related } = diagnostic
  return {
    file: showPath(file),
    code,
    severity,
    message,
    range: rangeJson(range),
    fix: automaticFix(diagnostic)?.safety ?? null,
    ...(hosts && { hosts }),
    ...(related && {
      related: related.map((at) => ({ file: showPath(at.file), range: rangeJson(at.range), message: at.message })),
    }),
  }
}

/** The object that every reporting command prints, and adds its own fields to. */
export const reportJson = ({ packages, diagnostics }: CheckResult): object => ({
  version: JSON_VERSION,
  packages: packages.map(packageJson),
  diagnostics: diagnostics.map(diagnosticJson),
})
