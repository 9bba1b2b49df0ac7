import type { Rule } from '../../core/rule'
import type { FileTree } from '../file-tree'
import { linkOutside } from './link-outside'
import { secret } from './secret'
import { unportableName } from './unportable-name'
import { unreadable } from './unreadable'

/** The rules for any package's files, whatever its format. */
export const FILE_RULES: readonly Rule<FileTree>[] = [secret, unreadable, linkOutside, unportableName]
