import schema from '../../../schemas/skill-frontmatter.schema.json'
import type { Limit } from '../core/budget'
import type { BuiltIns } from '../core/built-ins'
import { MiB } from '../core/phrases'

const count = (name: string, label: string, limit: number): Limit => ({ name, label, unit: 'count', limit })
const bytes = (name: string, label: string, limit: number): Limit => ({ name, label, unit: 'bytes', limit })

/** The limits of today's Open-Science. */
export const LIMITS = {
  /** The app looks for a `SKILL.md` under at most this many folders. */
  rootDepth: 3,
  skill: {
    files: count('skill-files', 'Files in one Skill', 16_384),
    fileSize: bytes('skill-file-size', 'Largest file', 50 * MiB),
    size: bytes('skill-size', 'One Skill, unpacked', 128 * MiB),
    depth: count('folder-depth', 'Folders above a file', 8),
    /** Beyond this one, only an import from GitHub fails. */
    githubRequests: count('github-requests', 'Requests to import from GitHub', 512),
  },
  bundle: {
    skills: count('bundle-skills', 'Skills in one bundle', 256),
    files: count('bundle-files', 'Files in the archive', 32_768),
    size: bytes('bundle-size', 'The archive, unpacked', 256 * MiB),
    archiveSize: bytes('bundle-archive-size', 'The archive, as a file', 256 * MiB),
    /** No entry is unpacked beyond this, whether or not it is an archive. */
    fileSize: bytes('nested-archive-size', 'Largest nested archive', 64 * MiB),
    previewText: bytes('preview-text', "SKILL.md text in the app's preview", 4 * MiB),
  },
  specialist: {
    archiveSize: bytes('specialist-archive-size', 'The archive', 50 * MiB),
    size: bytes('specialist-size', 'The Specialist, unpacked', 200 * MiB),
    files: count('specialist-files', 'Files', 2000),
    fileSize: bytes('specialist-file-size', 'Largest file', 25 * MiB),
    ratio: count('compression-ratio', 'Compression ratio of one file', 1000),
    segments: count('path-segments', 'Names in one path', 32),
  },
}

export const isAppLimit = (name: string): boolean =>
  [LIMITS.skill, LIMITS.bundle, LIMITS.specialist].some((group) =>
    Object.values<Limit>(group).some((limit) => limit.name === name),
  )

/** What makes a Skill's name usable. */
export interface NameRules {
  maxLength: number
  pattern: RegExp
  /** Matches the start of a name that the app keeps for itself. */
  reservedPrefix: RegExp
}

export const NAME_RULES: NameRules = {
  maxLength: schema.properties.name.maxLength,
  pattern: new RegExp(schema.properties.name.pattern),
  reservedPrefix: /^(os|mcp)-/,
}

/** All that the model knows of one release of the app. */
export interface Release {
  limits: typeof LIMITS
  names: NameRules
  builtIns: BuiltIns
}

export const releaseWith = (builtIns: BuiltIns): Release => ({ limits: LIMITS, names: NAME_RULES, builtIns })

/** The app's own records, which it writes at a Skill's root. */
export const APP_RECORDS: readonly string[] = ['.source.json', '.specialist-package.json']
