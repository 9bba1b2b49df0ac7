import type { Rule } from '../../core/rule'
import type { FileTree } from '../file-tree'

/** The rules for any package's files, whatever its format. */
export const FILE_RULES: readonly Rule<FileTree>[] = []
