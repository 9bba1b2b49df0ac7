import { memoize } from '../../core/lazy'
import { quote } from '../../core/phrases'
import type { Finding } from '../../core/rule'
import { SourceText } from '../../core/source-text'
import { statOrNothing } from '../../files/disk-file'
import { joinPath, parentOf } from '../../files/paths'
import { changeValueFix } from '../../json/fixes'
import { valueAt } from '../../json/json-file'
import { DOCUMENT_NAME, readDocument } from '../../open-science/skill-document'
import { MANIFEST_NAME, PROFILE_NAME, SKILLS_FOLDER } from '../../open-science/specialist-files'
import { JsonDocument } from '../../syntax/json'
import { setValue } from '../../syntax/json-edits'
import { listingTextOf } from '../listing-text'
import { isMarketplaceId } from '../policy'
import { PACKAGE_FOLDER } from '../release-config'
import { type ReleaseRule, type ReleaseSubject, indexesAt, refusedFor, textAt } from '../release-subject'
import { LEAF_KEY, specialistRelease } from './samples'

type ListKey = 'skills' | 'connectors'

const inPackage = ({ path }: ReleaseSubject, file: string): string =>
  joinPath(parentOf(path), `${PACKAGE_FOLDER}/${file}`)

function readFromPackage(release: ReleaseSubject, name: string): SourceText | undefined {
  const file = inPackage(release, name)
  return statOrNothing(file)?.isFile() ? new SourceText(file, release.open(file).decode()) : undefined
}

/** A file that is missing or broken has no value. The package's own check reports a broken one. */
const packageOf = memoize((release: ReleaseSubject): { manifest: unknown; profile: unknown } => {
  const [manifest, profile] = [MANIFEST_NAME, PROFILE_NAME].map((name) => readFromPackage(release, name))
  return { manifest: manifest && new JsonDocument(manifest).value, profile: profile && new JsonDocument(profile).value }
})

/** Undefined where `specialist.json` has no such list to compare with. */
function selectedIn(release: ReleaseSubject, key: 'skill_ids' | 'connector_ids'): unknown[] | undefined {
  const list = valueAt(packageOf(release).profile, [key])
  return Array.isArray(list) ? list : undefined
}

/** The entries whose id is sound. */
const entriesOf = (release: ReleaseSubject, key: ListKey): { id: string; index: number }[] =>
  indexesAt(release, key).flatMap((index) => {
    const id = textAt(release, key, index, 'id')
    return id === undefined ? [] : { id, index }
  })

function* repeats(release: ReleaseSubject, key: ListKey): Generator<Finding> {
  const seen = new Set<string>()
  for (const { id, index } of entriesOf(release, key)) {
    if (seen.has(id)) yield refusedFor(release, [key, index, 'id'], [`${quote(id)} has two entries`, 'Remove one.'])
    seen.add(id)
  }
}

/** Each selected name that has no entry, with a fix that adds one. */
function* absences(
  release: ReleaseSubject,
  key: ListKey,
  selected: unknown[] | undefined,
  entryFor: (id: string) => object,
): Generator<Finding> {
  const entries = valueAt(release.value, [key])
  const sound = entriesOf(release, key)
  // An entry whose id is at fault may be the one that seems to be missing.
  if (!Array.isArray(entries) || sound.length < entries.length) return
  const listed = new Set(sound.map(({ id }) => id))
  for (const id of selected ?? []) {
    if (typeof id !== 'string' || listed.has(id)) continue
    const edits = isMarketplaceId(id) ? setValue(release.document, [key, entries.length], entryFor(id)) : []
    const fixes = edits.length > 0 ? [{ title: `Add an entry for "${id}"`, safety: 'unsafe' as const, edits }] : []
    const cause = `${PROFILE_NAME} lists ${quote(id)} and "${key}" has no entry for it`
    yield { ...refusedFor(release, [key], [cause, 'Add one.'], fixes), subject: id }
  }
}

export const layout: ReleaseRule = {
  code: 'release/layout',
  severity: 'error',
  summary: 'A Specialist is not where its submission needs it',
  why: 'In the marketplace, `specialists/<id>/versions/<version>/` holds `release.config.json`, and the Specialist in `package/`. The id and the version in `manifest.json` must be the names of those folders.',
  example: { bad: specialistRelease({}, '1.1.0'), good: specialistRelease() },
  *check(release) {
    const [, id, version] = /\/specialists\/([^/]+)\/versions\/([^/]+)\/[^/]+$/.exec(release.path) ?? []
    if (id === undefined) return
    if (!statOrNothing(inPackage(release, MANIFEST_NAME)) && !statOrNothing(inPackage(release, PROFILE_NAME)))
      yield refusedFor(release, [], ['There is no Specialist in package/ beside this file', 'Copy it there.'])
    for (const [key, folder = ''] of Object.entries({ id, version })) {
      const written = valueAt(packageOf(release).manifest, [key])
      if (typeof written !== 'string' || written === folder) continue
      const cause = `The ${key} in ${MANIFEST_NAME} is ${quote(written)} and its folder is ${quote(folder)}`
      yield { ...refusedFor(release, [], [cause, 'Make them the same.']), subject: key }
    }
  },
}

export const skills: ReleaseRule = {
  code: 'release/skills',
  severity: 'error',
  summary: 'The list of Skills in release.config.json disagrees with the package',
  why: 'Each of the `skill_ids` in `specialist.json` needs one entry. An entry has a `name` equal to its `id`, and the `path` `skills/<id>`, where the Skill must be.',
  example: { bad: specialistRelease({ skills: [{ ...LEAF_KEY, path: 'leaf-key' }] }), good: specialistRelease() },
  *check(release) {
    const selected = selectedIn(release, 'skill_ids')
    const entries = entriesOf(release, 'skills')
    const unlisted = new Set(selected?.filter((name) => !entries.some(({ id }) => id === name)))
    yield* repeats(release, 'skills')
    for (const { id, index } of entries) {
      const name = textAt(release, 'skills', index, 'name')
      // The name shows which Skill a mistyped id means.
      if (name !== undefined && !selected?.includes(id) && unlisted.delete(name)) {
        const at = ['skills', index, 'id']
        const fix = changeValueFix(release.document, at, name, 'unsafe')
        yield refusedFor(release, at, ['The id does not match the name', `Write ${quote(name)}.`], [fix])
        continue
      }
      const path = `${SKILLS_FOLDER}/${id}`
      for (const [key, wanted] of Object.entries({ name: id, path })) {
        const at = ['skills', index, key]
        if ((textAt(release, ...at) ?? wanted) === wanted) continue
        const fix = changeValueFix(release.document, at, wanted, 'unsafe')
        yield refusedFor(release, at, [`The ${key} does not match the id`, `Write "${wanted}".`], [fix])
      }
      if (selected && !statOrNothing(inPackage(release, `${path}/${DOCUMENT_NAME}`))) {
        const remedy = 'Put the Skill there, or remove this entry.'
        yield refusedFor(release, ['skills', index, 'id'], [`There is no Skill in package/${path}`, remedy])
      }
    }
    yield* absences(release, 'skills', [...unlisted], (id) => {
      const source = readFromPackage(release, `${SKILLS_FOLDER}/${id}/${DOCUMENT_NAME}`)
      const { title, about = '' } = listingTextOf(id, source && readDocument(source))
      return { id, name: id, display_name: title, description: about, path: `${SKILLS_FOLDER}/${id}` }
    })
  },
}

export const connectors: ReleaseRule = {
  code: 'release/connectors',
  severity: 'error',
  summary: 'The list of Connectors in release.config.json disagrees with the package',
  why: 'Each of the `connector_ids` in `specialist.json` needs one entry. Those entries must have `default_selected` set to true. Any other entry must have both `default_selected` and `required` set to false.',
  example: {
    bad: specialistRelease({ connectors: [{ id: 'pubmed', required: false, default_selected: true }] }),
    good: specialistRelease({ connectors: [{ id: 'pubmed', required: false, default_selected: false }] }),
  },
  *check(release) {
    const selected = selectedIn(release, 'connector_ids')
    yield* repeats(release, 'connectors')
    for (const { id, index } of entriesOf(release, 'connectors')) {
      const flag = (key: string): unknown => valueAt(release.value, ['connectors', index, key])
      const isSelected = selected?.includes(id) ?? flag('default_selected') !== false
      const wrong = (key: string, cause: string): Finding => {
        const at = ['connectors', index, key]
        const fix = changeValueFix(release.document, at, isSelected, 'unsafe')
        return refusedFor(release, at, [cause, `Write ${isSelected}, or change "connector_ids".`], [fix])
      }
      if (flag('default_selected') === !isSelected)
        yield wrong('default_selected', `${PROFILE_NAME} ${isSelected ? 'lists' : 'does not list'} ${quote(id)}`)
      else if (!isSelected && flag('required') === true)
        yield wrong('required', `${quote(id)} is required but not selected by default`)
    }
    yield* absences(release, 'connectors', selected, (id) => ({ id, required: false, default_selected: true }))
  },
}
