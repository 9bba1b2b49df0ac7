import { type Diagnostic, compareDiagnostics } from '../core/diagnostic'
import type { Catalog, CheckResult } from '../core/package'
import type { Target } from '../core/target'
import type { LoadedPackage } from '../files/loaded-package'
import { isWithin } from '../files/paths'
import type { PackageLocation } from './discovery'
import type { PackageResult } from './entry'
import { isInExcludedPart } from './excluded-parts'
import { mainFileOf, unreadable } from './load-package'
import { type Settings, applySettings } from './settings'

/** What a command asks for, whatever the settings say. */
export interface CheckChoices {
  /** In place of those of the settings. */
  targets?: readonly Target[]
  /** The codes of the only rules whose findings are wanted. */
  rules?: readonly string[]
  /** The paths that the user gave. One that the settings exclude is checked all the same. */
  named?: readonly string[]
}

export const targetsAt = (location: PackageLocation, settings: Settings, choices: CheckChoices): readonly Target[] =>
  choices.targets ?? settings.targetsFor(mainFileOf(location))

/** Runs the wanted rules on one package, and applies its settings to what they find. */
export function checkPackage(
  location: PackageLocation,
  loaded: LoadedPackage,
  { settings, catalog, choices }: { settings: Settings; catalog: Catalog; choices: CheckChoices },
): PackageResult {
  const wants = (code: string): boolean => (choices.rules?.includes(code) ?? true) && !settings.turnsOff(code)
  function run(): CheckResult {
    try {
      const targets = targetsAt(location, settings, choices)
      return loaded.check({ targets, builtIns: settings.builtIns, catalog, wants })
    } catch (error) {
      return unreadable(location, error)
    }
  }
  const { packages, diagnostics } = run()
  const isNamed = ({ file }: Diagnostic): boolean =>
    !!choices.named?.some((path) => isWithin(path, file) && settings.excludes(path, path !== file))
  const kept = diagnostics
    .filter((found) => !isInExcludedPart(found, settings, mainFileOf(location)) || isNamed(found))
    .sort(compareDiagnostics)
  return { packages, found: diagnostics, ...applySettings(kept, settings) }
}
