import { formatSize, quote, quotePath } from '../../core/phrases'
import type { Finding } from '../../core/rule'
import { SourceText } from '../../core/source-text'
import { statOrNothing } from '../../files/disk-file'
import { repositoryAround } from '../../files/licence'
import { joinPath, parentOf } from '../../files/paths'
import { changeValueFix } from '../../json/fixes'
import { DOCUMENT_NAME, fieldOf, readDocument } from '../../open-science/skill-document'
import { nameProblem } from '../../open-science/skill-name'
import type { JsonPath } from '../../syntax/json'
import { SKILL_LIMITS, isPrerelease, pathProblem } from '../policy'
import { type ReleaseRule, type ReleaseSubject, indexesAt, refusedFor, textAt } from '../release-subject'
import { licensedSkill, skillRelease } from './samples'

const SOURCE_PATH = ['source', 'path']

const licencePaths = (release: ReleaseSubject): JsonPath[] =>
  indexesAt(release, 'license_files').map((index) => ['license_files', index])

export const releasePath: ReleaseRule = {
  code: 'release/path',
  severity: 'error',
  summary: 'The Skill marketplace refuses a path in release.config.json',
  why: 'Each path starts at the top of the repository, has `/` between its parts, and must be one that Windows can hold. The Skill needs a folder of its own, and cannot be the top of the repository.',
  example: { bad: skillRelease({}, './skills/audit/'), good: skillRelease() },
  *check(release) {
    for (const at of [SOURCE_PATH, ...licencePaths(release)]) {
      const path = textAt(release, ...at)
      const problem = path === undefined ? undefined : pathProblem(path)
      if (path === undefined || !problem) continue
      const parts = path.split(/[\\/]/).filter((part) => part !== '' && part !== '.')
      const tidy = parts.join('/')
      if (at === SOURCE_PATH && tidy === '') {
        const remedy = 'Move the Skill into a folder, such as skills/<name>.'
        yield refusedFor(release, at, ['This is the top of the repository', remedy])
      } else if (pathProblem(tidy))
        yield refusedFor(release, at, [`${quotePath(path)} ${problem}`, 'Use another path.'])
      else {
        const fix = changeValueFix(release.document, at, tidy, 'safe')
        yield refusedFor(release, at, [`${quotePath(path)} ${problem}`, `Write ${quotePath(tidy)}.`], [fix])
      }
    }
  },
}

export const notInstallable: ReleaseRule = {
  code: 'release/not-installable',
  severity: 'error',
  summary: 'The Skill marketplace takes this release, and Open-Science cannot install it',
  why: "The app installs no prerelease, such as `1.0.0-beta`, from the marketplace. It also never renames what it installs from there, so the id may have at most 64 characters, may not start with `os-` or `mcp-`, and may not be a built-in Skill's name.",
  example: { bad: skillRelease({ version: '1.0.0-beta.1' }), good: skillRelease() },
  *check(release) {
    const { document, builtIns } = release
    const tell = (key: string, reason: string): Finding => ({
      at: document.source.at(document.valueSpan([key])),
      subject: key,
      message: `The marketplace will take this, but Open-Science will not install it. ${reason}`,
    })
    const [id, version] = [textAt(release, 'id'), textAt(release, 'version')]
    const problem = id && (builtIns.skills.has(id) ? `${quote(id)} is a built-in Skill.` : nameProblem(id))
    if (problem) yield tell('id', problem)
    if (version && isPrerelease(version)) yield tell('version', 'Use a version with no "-" in it.')
  },
}

export const sourceDiffers: ReleaseRule = {
  code: 'release/source-differs',
  severity: 'error',
  summary: 'release.config.json disagrees with the Skill that it names',
  why: "The id must be the name in `SKILL.md`, and each licence file must exist, not be empty and have at most 4 MiB. This is checked only if the Skill's repository is among the folders that you check. Skillwright reads the files as they are now, and the named commit may differ, so a faulty licence file is a warning.",
  example: {
    bad: { ...skillRelease({}, 'audit'), ...licensedSkill() },
    good: { ...skillRelease({}, 'audit'), ...licensedSkill(), LICENSE: 'MIT License\n' },
  },
  *check(release) {
    const { document, open } = release
    const [id, path] = [textAt(release, 'id'), textAt(release, ...SOURCE_PATH)]
    const top = path === undefined || pathProblem(path) ? undefined : sourceRepository(release, id ?? '', path)
    if (top === undefined || path === undefined) return
    const file = joinPath(top, `${path}/${DOCUMENT_NAME}`)
    const name = fieldOf(readDocument(new SourceText(file, open(file).decode())), 'name')
    if (id && name && id !== name) {
      const fix = changeValueFix(document, ['id'], name, 'unsafe')
      yield refusedFor(
        release,
        ['id'],
        [`The Skill is named ${quote(name)}`, 'Make the id and the name the same.'],
        [fix],
      )
    }
    for (const at of licencePaths(release)) {
      const licence = textAt(release, ...at)
      const problem = licence && !pathProblem(licence) && licenceFileProblem(joinPath(top, licence))
      if (!problem) continue
      yield {
        at: document.source.at(document.valueSpan(at)),
        severity: 'warning',
        subject: licence,
        message: `${quotePath(licence)} ${problem} in this copy of the repository. If the same is true of the commit, the marketplace will refuse this submission.`,
      }
    }
  },
}

/** The top of the Skill's repository: the one that this file lies in, or one in which the workspace has that Skill. */
function sourceRepository({ path: file, catalog }: ReleaseSubject, id: string, path: string): string | undefined {
  const holders = catalog
    .named('skill', id)
    .flatMap((skill) => (skill.path.endsWith(`/${path}`) ? skill.path.slice(0, -path.length - 1) : []))
    .filter((top) => (repositoryAround(joinPath(top, path)) ?? top) === top)
  return [repositoryAround(parentOf(file)), ...holders].find(
    (top) => top !== undefined && statOrNothing(joinPath(top, `${path}/${DOCUMENT_NAME}`))?.isFile(),
  )
}

function licenceFileProblem(file: string): string | undefined {
  const stats = statOrNothing(file)
  if (!stats?.isFile()) return stats ? 'is not a file' : 'is missing'
  if (stats.size === 0) return 'is empty'
  return stats.size > SKILL_LIMITS.licenceSize ? `exceeds ${formatSize(SKILL_LIMITS.licenceSize)}` : undefined
}
