import type { Diagnostic } from '../../core/diagnostic'
import type { CheckContext } from '../../core/package'
import { type Rule, runRules, wanted } from '../../core/rule'
import type { FileTree } from '../file-tree'
import { environment } from './environment'
import { ignoreCase } from './ignore-case'
import { ignoreUnreadable } from './ignore-unreadable'
import { linkLeftOut } from './link-left-out'
import { linkOutside } from './link-outside'
import { notRead } from './not-read'
import { secret } from './secret'
import { secretFile } from './secret-file'
import { settingsMisnamed } from './settings-misnamed'
import { unportableName } from './unportable-name'
import { notAllListed, unreadable } from './unreadable'

/** The rules for any package's files, whatever its format. */
export const FILE_RULES: readonly Rule<FileTree>[] = [
  secret,
  secretFile,
  unreadable,
  ignoreUnreadable,
  ignoreCase,
  notRead,
  linkOutside,
  linkLeftOut,
  unportableName,
  environment,
  settingsMisnamed,
]

export const checkFiles = (tree: FileTree, context: Pick<CheckContext, 'wants'>, mainFile: string): Diagnostic[] =>
  runRules([notAllListed, ...wanted(FILE_RULES, context)], tree, mainFile)
