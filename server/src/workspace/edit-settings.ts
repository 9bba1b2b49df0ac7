import { existsSync } from 'node:fs'
import type { Edit } from '../core/diagnostic'
import { Refusal } from '../core/errors'
import { SourceText, applyEdits } from '../core/source-text'
import type { Target } from '../core/target'
import { writeAtomically } from '../files/atomic-write'
import { DiskFile } from '../files/disk-file'
import { patternFor, patternMatcher } from '../files/ignore-file'
import { SETTINGS_NAME } from '../files/own-names'
import { baseName, isWithin, parentOf, relativePath } from '../files/paths'
import { BYTE_ORDER_MARK } from '../files/tree-file'
import { readJsonFile } from '../json/json-file'
import { JsonDocument, type JsonPath, spanOf } from '../syntax/json'
import { removeValue, setValue } from '../syntax/json-edits'
import type { PackageLocation } from './discovery'
import { mainFileOf } from './load-package'
import { SETTINGS_FORMAT, Settings, type SettingsValue } from './settings'

/** Sets values one after another, or with `undefined` removes them. Every other character of the file stays. */
function update(file: string, changesFor: (value: SettingsValue) => [JsonPath, unknown][]): void {
  const exists = existsSync(file)
  const source = exists ? new SourceText(file, new DiskFile(file).decode()) : SourceText.of(file, '{}\n')
  const json = readJsonFile(SETTINGS_FORMAT, new JsonDocument(source))
  if (!json.isValid) throw new Refusal(`${SETTINGS_NAME} has an error. Mend it first.`)
  let { text } = source
  for (const [path, value] of changesFor(json.value as SettingsValue)) {
    const document = new JsonDocument(SourceText.of(file, text))
    text = applyEdits(text, value === undefined ? removeValue(document, path) : setValue(document, path, value))
  }
  writeAtomically(file, (source.byteOrderMark ? BYTE_ORDER_MARK : '') + text, { replace: exists })
}

const literal = (name: string): string => patternFor(name).slice(1)

const patternIn = (file: string, path: string): string => patternFor(relativePath(parentOf(file), path))

const isOnlyFor = (pattern: string, { paths }: { paths: string[] }): boolean =>
  paths.length === 1 && paths[0] === pattern

/** Sets `path` in the override for `folder` alone. That override is added last, where it wins. */
function forFolder(
  file: string,
  { overrides = [] }: SettingsValue,
  folder: string,
  path: string[],
  value: unknown,
): [JsonPath, unknown][] {
  const pattern = patternIn(file, folder)
  const index = overrides.findLastIndex((override) => isOnlyFor(pattern, override))
  if (index >= 0) return [[['overrides', index, ...path], value]]
  const nested = path.reduceRight((inner, key) => ({ [key]: inner }), value) as object
  return [[['overrides', overrides.length], { paths: [pattern], ...nested }]]
}

/** For every path that the file governs, or only for those under `only`. */
export function turnOffRule(file: string, code: string, only?: string): void {
  update(file, (value) => {
    if (only !== undefined && only !== parentOf(file)) return forFolder(file, value, only, ['rules', code], 'off')
    const overridden = (value.overrides ?? []).flatMap(({ rules }, index): JsonPath[] =>
      rules?.[code] ? [['overrides', index, 'rules', code]] : [],
    )
    return [['rules', code], ...overridden].map((path) => [path, 'off'])
  })
}

/** Takes the targets out of these overrides, and with them an override that holds nothing else. */
const withoutTargets = (
  { overrides = [] }: SettingsValue,
  isMeant: (override: { paths: string[] }) => boolean,
): [JsonPath, unknown][] =>
  overrides
    .flatMap((override, index): [JsonPath, unknown][] =>
      override.targets && isMeant(override)
        ? [[['overrides', index, ...(override.rules ? ['targets'] : [])], undefined]]
        : [],
    )
    .reverse()

/** For every package, in place of any targets of its own, or for `only`. */
export function setTargets(file: string, targets: Target[], only?: PackageLocation): void {
  update(file, (value) => {
    if (only === undefined || only.path === parentOf(file))
      return [[['targets'], targets], ...withoutTargets(value, () => true)]
    // A package that is given the targets of the others goes back to following them.
    const isOwn = (override: { paths: string[] }): boolean => isOnlyFor(patternIn(file, only.path), override)
    const others = new Settings(file, { ...value, overrides: value.overrides?.filter((override) => !isOwn(override)) })
    const isAsOthers = others.targetsFor(mainFileOf(only)).toSorted().join() === targets.toSorted().join()
    return isAsOthers ? withoutTargets(value, isOwn) : forFolder(file, value, only.path, ['targets'], targets)
  })
}

/** Makes the patterns that name a file or folder follow it, so that it keeps its targets and silenced rules. */
export function editsForMovedPath(settings: JsonDocument, from: string, to: string): Edit[] {
  const { source } = settings
  if (!isWithin(parentOf(source.file), to)) return []
  const overrides = settings.node(['overrides'])?.children ?? []
  const lists = [['exclude'], ...overrides.map((_, index) => ['overrides', index, 'paths'])]
  return lists
    .flatMap((path) => settings.node(path)?.children ?? [])
    .flatMap((node) => {
      const moved = node.type === 'string' ? movedPattern(String(node.value), source.file, from, to) : undefined
      return moved === undefined || moved === node.value ? [] : source.replace(spanOf(node), JSON.stringify(moved))
    })
}

function movedPattern(pattern: string, file: string, from: string, to: string): string | undefined {
  const negation = pattern.startsWith('!') ? '!' : ''
  const parts = pattern.slice(negation.length).split('/')
  const upTo = (index: number): string =>
    parts
      .slice(0, index + 1)
      .join('/')
      .replace(/^\.\//, '/')
  // A pattern with a slash inside starts at the settings' folder, and a bare name counts at any depth.
  const isBare = parts.filter((part) => part !== '').length === 1 && parts[0] !== ''
  const matches = (index: number): boolean =>
    patternMatcher()
      .add(isBare || upTo(index).startsWith('/') ? upTo(index) : `/${upTo(index)}`)
      .ignores(relativePath(parentOf(file), from))
  const index = parts.findIndex((part, at) => part === literal(baseName(from)) && matches(at))
  if (index < 0) return undefined
  const isRenamed = isBare || parentOf(from) === parentOf(to)
  const start = isRenamed ? [...parts.slice(0, index), literal(baseName(to))] : [patternIn(file, to)]
  return negation + [...start, ...parts.slice(index + 1)].join('/')
}
