/** A wrong call, or a path that cannot be read: exit status 2. */
export class UsageError extends Error {}

/** An action that was understood and not done: exit status 1. The message says why, and nothing was changed. */
export class Refusal extends Error {}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error))

export const codeOf = (error: unknown): string | undefined => (error as NodeJS.ErrnoException | undefined)?.code

const CAUSES: Record<string, string> = {
  EACCES: 'permission is denied',
  EPERM: 'permission is denied',
  EBUSY: 'another program is using it',
  ENOENT: 'it does not exist',
  ENOTDIR: 'a part of its path is not a folder',
  EEXIST: 'a file is in the way of it or of its folder',
  EISDIR: 'it is a folder',
  ELOOP: 'its links form a loop',
  ENAMETOOLONG: 'its name is too long',
  ENOSPC: 'the disk is full',
  EROFS: 'the disk is read-only',
}

/** Node puts U+FFFD in place of each byte of a name that is not UTF-8, and then finds no file of that name. */
const hasGarbledName = (error: unknown): boolean =>
  codeOf(error) === 'ENOENT' && !!(error as NodeJS.ErrnoException).path?.includes('\uFFFD')

/** Why a file operation failed, as a clause for a person. */
export const causeOf = (error: unknown): string =>
  hasGarbledName(error) ? 'its name is not valid UTF-8' : (CAUSES[codeOf(error) ?? ''] ?? messageOf(error))
