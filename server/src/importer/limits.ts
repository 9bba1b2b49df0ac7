import type { Limit } from '../core/budget'
import { MiB } from '../core/phrases'

/** Open-Science's budgets for a Skill archive as a whole. */
export const BUNDLE_LIMITS = {
  skills: { name: 'bundle-skills', label: 'Skills in one bundle', unit: 'count', limit: 256 },
  files: { name: 'bundle-files', label: 'Files in the archive', unit: 'count', limit: 32_768 },
  size: { name: 'bundle-size', label: 'The archive, unpacked', unit: 'bytes', limit: 256 * MiB },
  archiveSize: { name: 'bundle-archive-size', label: 'The archive, as a file', unit: 'bytes', limit: 256 * MiB },
  nestedSize: { name: 'nested-archive-size', label: 'Largest nested archive', unit: 'bytes', limit: 64 * MiB },
  previewText: { name: 'preview-text', label: "SKILL.md text in the app's preview", unit: 'bytes', limit: 4 * MiB },
} as const satisfies Record<string, Limit>

/** The app looks for a `SKILL.md` under at most this many folders. */
export const MAX_ROOT_DEPTH = 2

/** Skillwright's own limits for one archive, with all that is nested in it. They bound the time that a bomb can take. */
export const MAX_UNPACKED_BYTES = 512 * MiB
export const MAX_ENTRIES = 100_000
export const MAX_NAME = { length: 4096, folders: 128 } as const

export const isArchiveName = (name: string): boolean => /\.(zip|skill)$/i.test(name)
