import schema from '../../../schemas/skillwright.schema.json'
import validate from '../../../schemas/skillwright.schema.json?validator'
import { type BuiltIns, builtInsWith } from '../core/built-ins'
import { type Diagnostic, type Severity, isError, wholeFile, worstOf } from '../core/diagnostic'
import { causeOf } from '../core/errors'
import { lazy } from '../core/lazy'
import { checkFailed, checkLimit, diagnose, runRules } from '../core/rule'
import { SourceText } from '../core/source-text'
import { DEFAULT_TARGETS, type Target } from '../core/target'
import { existsAsSpelled } from '../files/disk-file'
import { asPath, patternMatcher } from '../files/ignore-file'
import { SETTINGS_NAME } from '../files/own-names'
import { isWithin, joinPath, parentOf, relativePath } from '../files/paths'
import type { TreeFile } from '../files/tree-file'
import { type JsonFormat, readJsonFile } from '../json/json-file'
import { JSON_RULES } from '../json/rules'
import { JsonDocument } from '../syntax/json'
import { ALL_RULES } from './all-rules'
import { unknownRule } from './rules/unknown-rule'

export type RuleLevel = Severity | 'off'

interface Choices {
  targets?: Target[]
  /** Reports call `info` a hint, so people write that too. */
  rules?: Record<string, RuleLevel | 'hint'>
}

/** The content of `skillwright.json`, as its schema has it. */
export interface SettingsValue extends Choices {
  exclude?: string[]
  overrides?: (Choices & { paths: string[] })[]
  builtIns?: { skills?: string[]; connectors?: string[] }
  mainAgentSkills?: string[]
}

export const SETTINGS_FORMAT: JsonFormat = {
  schema,
  validate,
  consequence: 'Skillwright ignores these settings',
  toleratesByteOrderMark: true,
}

type PathTest = (path: string, isFolder: boolean) => boolean

const THIS_FOLDER = /^\.[\\/]?$/

export class Settings {
  static readonly DEFAULT = new Settings(undefined, {})

  readonly builtIns: BuiltIns
  readonly excludes: PathTest
  readonly #overrides: (Choices & { matches: PathTest })[]

  constructor(
    readonly file: string | undefined,
    readonly value: SettingsValue,
    /** The faults of the file itself. */
    readonly diagnostics: Diagnostic[] = [],
  ) {
    this.builtIns = builtInsWith(value.builtIns)
    this.excludes = this.#pathTest(value.exclude ?? [])
    this.#overrides = (value.overrides ?? []).map((override) => ({
      ...override,
      matches: this.#pathTest(override.paths),
    }))
  }

  /** `file` is the one that holds the package's name, so a pattern may name it or any folder above it. */
  targetsFor(file: string): readonly Target[] {
    const override = this.#overrides.findLast(({ targets, matches }) => targets && matches(file, false))
    return override?.targets ?? this.value.targets ?? DEFAULT_TARGETS
  }

  levelOf(code: string, file: string): RuleLevel | undefined {
    const override = this.#overrides.findLast(({ rules, matches }) => rules?.[code] && matches(file, false))
    const level = (override ?? this.value).rules?.[code]
    return level === 'hint' ? 'info' : level
  }

  /** Whether a rule is off for every file, so that it need not run at all. */
  turnsOff(code: string): boolean {
    return (
      this.value.rules?.[code] === 'off' && this.#overrides.every(({ rules }) => (rules?.[code] ?? 'off') === 'off')
    )
  }

  #pathTest(patterns: string[]): PathTest {
    if (this.file === undefined || patterns.length === 0) return () => false
    const folder = parentOf(this.file)
    const readingsOf = (pattern: string): string[] => (THIS_FOLDER.test(pattern) ? ['*'] : [pattern, asPath(pattern)])
    const matcher = lazy(() => patternMatcher().add(patterns.flatMap(readingsOf)))
    return (path, isFolder) =>
      path !== folder && isWithin(folder, path) && matcher().ignores(relativePath(folder, path) + (isFolder ? '/' : ''))
  }
}

function readSettings(path: string, open: (path: string) => TreeFile): Settings {
  try {
    const file = open(path)
    const json = readJsonFile(SETTINGS_FORMAT, new JsonDocument(new SourceText(path, file.decode())), file)
    const known = ALL_RULES.map(({ code }) => code)
    const diagnostics = [...runRules(JSON_RULES, json, path), ...runRules([unknownRule], { json, known }, path)]
    if (json.isValid) return new Settings(path, json.value as SettingsValue, diagnostics)
    // Every check then runs for the wrong hosts or with the wrong rules, so nothing may hide why.
    return new Settings(
      path,
      {},
      diagnostics.map((found) => (isError(found) ? { ...found, unfinished: true } : found)),
    )
  } catch (error) {
    const message = `These settings cannot be read: ${causeOf(error)}.`
    return new Settings(path, {}, [diagnose(checkFailed, { at: wholeFile(path), message })])
  }
}

/** A folder goes by the nearest `skillwright.json` in it or above it, and by that one alone. */
export class SettingsFinder {
  readonly #byFolder = new Map<string, Settings>()

  constructor(private readonly open: (path: string) => TreeFile) {}

  /** `isHere` saves a look at the disk for a caller that has listed the folder. */
  forFolder(folder: string, isHere?: boolean): Settings {
    let settings = this.#byFolder.get(folder)
    if (settings) return settings
    const path = joinPath(folder, SETTINGS_NAME)
    if (isHere ?? existsAsSpelled(folder, SETTINGS_NAME)) settings = readSettings(path, this.open)
    else settings = parentOf(folder) === folder ? Settings.DEFAULT : this.forFolder(parentOf(folder))
    this.#byFolder.set(folder, settings)
    return settings
  }

  /** Every settings file that has been needed so far. */
  found(): Settings[] {
    return [...new Set(this.#byFolder.values())].filter(({ file }) => file !== undefined)
  }

  /** Makes the next look at `folder`, or at anything under it, go to the disk again. */
  forget(folder: string): void {
    for (const known of this.#byFolder.keys()) if (isWithin(folder, known)) this.#byFolder.delete(known)
  }
}

/** Sorts diagnostics into those to show, at the severity that the settings give them, and those that are silenced. */
export function applySettings(
  diagnostics: readonly Diagnostic[],
  settings: Settings,
): { diagnostics: Diagnostic[]; silenced: Diagnostic[] } {
  const result = { diagnostics: [] as Diagnostic[], silenced: [] as Diagnostic[] }
  for (const diagnostic of diagnostics) {
    const { code, file, hosts, unfinished, silencedByComment } = diagnostic
    const level = unfinished
      ? raisedLevelOf(diagnostic, settings)
      : silencedByComment
        ? 'off'
        : settings.levelOf(code, file)
    if (level === undefined) result.diagnostics.push(diagnostic)
    else if (level === 'off') result.silenced.push(diagnostic)
    else {
      const levelled = hosts && Object.fromEntries(Object.keys(hosts).map((target) => [target, level]))
      result.diagnostics.push({ ...diagnostic, severity: level, hosts: levelled })
    }
  }
  return result
}

/** Where a rule stopped listing its findings, that is at least as severe as the settings make them. */
function raisedLevelOf({ code, subject, file, severity }: Diagnostic, settings: Settings): Severity | undefined {
  const level = code === checkLimit.code && subject ? settings.levelOf(subject, file) : undefined
  return level && level !== 'off' ? worstOf([level, severity]) : undefined
}
