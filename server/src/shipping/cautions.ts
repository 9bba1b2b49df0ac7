import type { Diagnostic } from '../core/diagnostic'
import { plural, quotePaths } from '../core/phrases'
import { PLACEHOLDER } from '../core/placeholder'
import { InheritedIgnores } from '../files/ignore-rules'
import { ancestry, baseName, relativePath, toEnginePath, withinAny } from '../files/paths'
import { placeholderLeft } from '../files/rules/placeholder-left'
import { isSpecialistArchiveName } from '../specialist/archive-name'
import { unknownSkill } from '../specialist/rules/unknown-skill'
import type { PlannedArchive } from './pack'
import type { Caution } from './preview-types'

/** What an author would want to be asked about before an archive is written, although nothing blocks it. */
export function cautionsIn(
  diagnostics: readonly Diagnostic[],
  show: (file: string) => string,
  liftedRefusals: readonly Diagnostic[] = [],
): Caution[] {
  const cautions: Caution[] = []
  const [first] = liftedRefusals
  if (first) {
    const names = [...new Set(liftedRefusals.map(({ file }) => show(file)))]
    const message = `A setting or a comment lets ${plural(liftedRefusals.length, 'error')} pass, in ${quotePaths(names)}. ${first.message}`
    cautions.push({ kind: 'host-refuses', message, names })
  }
  const placeholders = diagnostics.filter(({ code }) => code === placeholderLeft.code)
  if (placeholders.length > 0) {
    const names = [...new Set(placeholders.map(({ file }) => show(file)))]
    const count = plural(placeholders.length, `"${PLACEHOLDER}" placeholder is`, `"${PLACEHOLDER}" placeholders are`)
    const message = `${count} still in ${quotePaths(names)}, and the agent will take that text as it is written.`
    cautions.push({ kind: 'placeholder', message, names })
  }
  const names = diagnostics.flatMap(({ code, subject }) => (code === unknownSkill.code && subject ? subject : []))
  return names.length > 0 ? [...cautions, skillsNotBundled(names)] : cautions
}

export function skillsNotBundled(names: string[]): Caution {
  const message = `The archive will not hold ${quotePaths(names)}, which the Specialist uses but does not include. An export takes such Skills from your library.`
  return { kind: 'skills-not-bundled', message, names }
}

/** An ignore line takes no whole Skill out of a bundle. One that the search found there may be private, or another's. */
export function ignoredSkills(roots: readonly string[], paths: readonly string[], folder: string): Caution[] {
  const given = paths.map((path) => toEnginePath(path))
  const ignores = new InheritedIgnores()
  const [isSearched, isGiven] = [withinAny(given), new Set(given)]
  function isIgnored(root: string): boolean {
    for (const at of ancestry(root)) {
      if (isGiven.has(at) || !isSearched(at)) break
      const ruling = ignores.rulingOn(at)
      if (ruling) return ruling !== 'kept'
    }
    return false
  }
  const names = roots.filter(isIgnored).map((root) => relativePath(folder, root) || baseName(root))
  const message = `An ignore file names ${quotePaths(names)}, but it cannot leave out a whole Skill. To do that, add the folder to "exclude" in skillwright.json.`
  return names.length > 0 ? [{ kind: 'ignored-skills', message, names }] : []
}

/** The archive of a Skill that was renamed, or a bundle that is no longer needed, would otherwise be sent unnoticed. */
export function earlierArchives(found: readonly string[], written: readonly string[]): Caution[] {
  const names = found.filter((name) => !written.includes(name))
  const message = `The folder also holds ${quotePaths(names)} from an earlier run. If that is out of date, delete it and package again.`
  return names.length > 0 ? [{ kind: 'earlier-archives', message, names }] : []
}

/** As in `audit-v2`, `audit_2026-03-01` and `audit (1)`. */
const EDITION = /[-_ .]\(?v?\d[\d._-]{0,30}\)?$/i

/** An archive in a subfolder that is named after its package may be data, so it is packed, but not unnoticed. */
export function packedArchives(archives: readonly PlannedArchive[], fileName: string): Caution[] {
  const stems = new Set([fileName.replace(/\.\w+$/, ''), ...archives.flatMap(({ holds }) => holds)])
  const names = archives.flatMap(({ content }) =>
    content.flatMap(([name]) => {
      const stem = /([^/]+)\.(?:zip|skill)$/.exec(name)?.[1]
      if (stem === undefined) return []
      const isNamesake = stems.has(stem) || stems.has(stem.replace(EDITION, ''))
      return isNamesake || isSpecialistArchiveName(baseName(name)) ? name : []
    }),
  )
  const message = `The new archive holds ${quotePaths(names)}. If an earlier run wrote that, move it out of the package's folder and try again.`
  return names.length > 0 ? [{ kind: 'earlier-archives', message, names }] : []
}
