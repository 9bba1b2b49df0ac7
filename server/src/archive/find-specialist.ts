import { KiB } from '../core/phrases'
import { baseName, depthOf, isWithin } from '../files/paths'
import type { Release } from '../open-science/release'
import { Roots, folderOf, meant } from '../open-science/roots'
import { isNoise } from '../open-science/specialist-entries'
import { MANIFEST_NAME, PROFILE_NAME, isOurManifest } from '../open-science/specialist-files'
import { hasKnownMethod } from './entry-data'
import { ArchiveFile, type OpenZip, type Unpacker } from './unpacker'

const MAX_MANIFESTS_READ = 16

/**
 * The folder of the Specialist that an archive is meant to hold, or undefined for an archive of Skills.
 * In the app the user makes this choice, by which of its two imports they pick.
 */
export async function findSpecialist(
  zip: OpenZip,
  unpacker: Unpacker,
  { limits }: Release,
): Promise<string | undefined> {
  const markers = zip.entries
    .filter(({ name }) => (name.endsWith(PROFILE_NAME) || name.endsWith(MANIFEST_NAME)) && !isNoise(name))
    .map((entry) => ({ entry, name: meant(entry.name) }))
    .filter(({ name }) => !name.startsWith('.') && [PROFILE_NAME, MANIFEST_NAME].includes(baseName(name)))
    .sort((a, b) => depthOf(a.name) - depthOf(b.name))
  if (markers.length === 0) return undefined
  const roots = new Roots(zip.entries.flatMap(({ name }) => (depthOf(name) <= limits.rootDepth ? name : [])))
  let manifestsRead = 0
  for (const { entry, name } of markers) {
    const folder = folderOf(name)
    const isResource = (roots.holding(name) ?? folder) !== folder
    if (isResource) continue
    const liesAmongSkills = depthOf(name) > 1 && [...roots.documents.keys()].some((root) => !isWithin(folder, root))
    if (liesAmongSkills) return undefined
    if (baseName(name) === PROFILE_NAME) return folder
    // As in a folder, a Skill's own manifest.json does not make it a Specialist.
    if (roots.documents.has(folder) || !hasKnownMethod(entry) || ++manifestsRead > MAX_MANIFESTS_READ) continue
    const item = await unpacker.read(zip, entry, 64 * KiB)
    if (!('fault' in item) && isOurManifest(new ArchiveFile(item).decode().text)) return folder
  }
  return undefined
}
