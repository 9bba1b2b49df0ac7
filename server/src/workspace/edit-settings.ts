import { existsSync } from 'node:fs'
import { Refusal } from '../core/errors'
import { SourceText, applyEdits } from '../core/source-text'
import type { Target } from '../core/target'
import { writeAtomically } from '../files/atomic-write'
import { DiskFile } from '../files/disk-file'
import { parentOf, relativePath } from '../files/paths'
import { BYTE_ORDER_MARK } from '../files/tree-file'
import { readJsonFile } from '../json/json-file'
import { JsonDocument, type JsonPath } from '../syntax/json'
import { setValue } from '../syntax/json-edits'
import { SETTINGS_FORMAT, SETTINGS_NAME, type SettingsValue } from './settings'

/** Sets values one after another, and leaves every other character of the file as it is. */
function update(file: string, changesFor: (value: SettingsValue) => [JsonPath, unknown][]): void {
  const exists = existsSync(file)
  const source = exists ? new SourceText(file, new DiskFile(file).decode()) : SourceText.of(file, '{}\n')
  const json = readJsonFile(SETTINGS_FORMAT, new JsonDocument(source))
  if (!json.isValid) throw new Refusal(`${SETTINGS_NAME} has an error. Mend it first.`)
  let { text } = source
  for (const [path, value] of changesFor(json.value as SettingsValue)) {
    text = applyEdits(text, setValue(new JsonDocument(SourceText.of(file, text)), path, value))
  }
  writeAtomically(file, (source.byteOrderMark ? BYTE_ORDER_MARK : '') + text, { replace: exists })
}

/** Sets `path` in the override for `folder` alone. That override is added last, where it wins. */
function forFolder(
  file: string,
  { overrides = [] }: SettingsValue,
  folder: string,
  path: string[],
  value: unknown,
): [JsonPath, unknown][] {
  const pattern = `/${relativePath(parentOf(file), folder).replace(/[[\]*?\\]/g, '\\$&')}`
  const index = overrides.findLastIndex(({ paths }) => paths.length === 1 && paths[0] === pattern)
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

export function setTargets(file: string, targets: Target[], only?: string): void {
  update(file, (value) =>
    only === undefined || only === parentOf(file)
      ? [[['targets'], targets]]
      : forFolder(file, value, only, ['targets'], targets),
  )
}
