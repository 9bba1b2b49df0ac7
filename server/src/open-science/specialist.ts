import { type FileTree, sourceOf, totalSize } from '../files/file-tree'
import { caseBlindKey, isWithin, joinPath } from '../files/paths'
import { type JsonReading, type JsonShape, readJson } from '../json/json-file'
import { JsonDocument } from '../syntax/json'
import { type Candidate, type Forecast, NO_VERDICT, emptyForecast } from './candidate'
import { type Cause, causeIn, isFatal } from './cause'
import { unnoticedIn } from './entry-causes'
import { type Entry, type Listing, filesIn, sizeOf, treeAt, withinRoot } from './listing'
import { APP_RECORDS, type Release } from './release'
import { meant } from './roots'
import { DOCUMENT_NAME } from './skill-document'
import { documentPathIn, skillVerdict } from './skill-verdict'
import { entryCauses, isNoise, isRefusedPath, specialistBudgets, specialistFilesIn } from './specialist-entries'
import {
  MANIFEST_NAME,
  MANIFEST_SHAPE,
  PROFILE_NAME,
  PROFILE_SHAPE,
  SKILLS_FOLDER,
  bundledFolders,
  textOf,
} from './specialist-files'

/** What the app does with the archive of a Specialist, which is meant to lie in the folder `root`. */
export function forecastSpecialist(listing: Listing, root: string, release: Release): Forecast {
  const files = specialistFilesIn(listing.entries)
  const { budgets, causes: overBudget } = specialistBudgets(listing, release)
  const causes = [...overBudget, ...entryCauses(listing, root)]
  const isRecord = ({ name }: Entry): boolean =>
    APP_RECORDS.includes(withinRoot(root, meant(name)).replace(/^skills\/[^/]+\//, ''))
  const forecast: Forecast = {
    ...emptyForecast(),
    budgets,
    causes: [
      ...unnoticedIn(listing, causes.length > 0 ? [] : files),
      ...files.filter(isRecord).map(({ name }) => causeIn(listing, name, 'none', { kind: 'app-record' })),
    ],
    dropped: listing.entries
      .filter(({ name, isFolder }) => !isFolder && isNoise(name))
      .map(({ name }) => ({ name, path: listing.pathOf(name), isFolder: false, why: 'litter' })),
  }

  const path = listing.pathOf(root)
  const amounts = { fileCount: files.length, size: sizeOf(files), files: () => filesIn(listing, files) }
  const unread: Candidate = {
    kind: 'specialist',
    root,
    path,
    file: joinPath(path, PROFILE_NAME),
    ...NO_VERDICT,
    ...amounts,
    causes,
  }
  // Where some file cannot be had, the rest is not judged, since that file would seem to be missing.
  if (!files.every(({ open }) => open)) return { ...forecast, candidates: [unread] }
  const tree =
    listing.sourceOf?.(root) ??
    treeAt(
      listing,
      root,
      distinct(
        root,
        files.filter((entry) => !isRecord(entry)),
      ),
    )
  // A Skill in a folder can be packed without its Specialist, so it keeps its own verdict whatever the fault.
  const isUnopened = causes.length > 0 && !listing.sourceOf
  const specialist = withDocuments(unread, tree)
  const skills = [...bundledFolders(tree)].map(([name, folder]) => {
    const skill = bundledSkill(joinPath(root, `${SKILLS_FOLDER}/${name}`), folder, path, release)
    return specialist.installsAs === null ? waitingFor(specialist, skill, isUnopened) : skill
  })
  return { ...forecast, candidates: [specialist, ...skills] }
}

/** The entries as their author meant them, without those that have a cause already. */
function distinct(root: string, files: readonly Entry[]): Entry[] {
  const byKey = new Map<string, Entry>()
  for (const entry of files) {
    const name = meant(entry.name)
    const key = caseBlindKey(name)
    if (isWithin(root, name) && !isRefusedPath(name) && !byKey.has(key)) byKey.set(key, { ...entry, name })
  }
  return [...byKey.values()]
}

function withDocuments(candidate: Candidate, tree: FileTree): Candidate {
  const causes = [...candidate.causes]
  function read(name: string, shape: JsonShape): JsonReading | undefined {
    const source = sourceOf(tree, name)
    const json = source && readJson(shape, new JsonDocument(source), tree.files.get(name))
    const kind = json ? 'invalid-json' : 'file-missing'
    if (!json?.isValid) causes.push({ kind, effect: 'refuses', name, path: joinPath(tree.root, name) })
    return json
  }
  const [manifest, profile] = [read(MANIFEST_NAME, MANIFEST_SHAPE), read(PROFILE_NAME, PROFILE_SHAPE)]
  return {
    ...candidate,
    file: manifest && !profile ? joinPath(tree.root, MANIFEST_NAME) : candidate.file,
    name: textOf(profile, 'name'),
    description: textOf(profile, 'description'),
    installsAs: causes.some(isFatal) ? null : textOf(manifest, 'id'),
    causes,
    tree: () => tree,
  }
}

const bundledSkill = (root: string, tree: FileTree, owner: string, release: Release): Candidate => ({
  kind: 'skill',
  root,
  path: tree.root,
  file: joinPath(tree.root, documentPathIn(tree) ?? DOCUMENT_NAME),
  owner,
  ...skillVerdict(tree, release, true),
  fileCount: tree.files.size,
  size: totalSize(tree),
  tree: () => tree,
})

/** A bundled Skill goes in only if its Specialist does. It keeps its own verdict, unless the app never gets to it. */
function waitingFor({ root, file }: Candidate, skill: Candidate, isUnopened: boolean): Candidate {
  const cause: Cause = { kind: 'owner-refused', effect: 'refuses', name: root, path: file }
  return { ...skill, installsAs: isUnopened ? null : skill.installsAs, causes: [...skill.causes, cause] }
}
