import type { RulePage } from '../../core/rule'
import { appOwnedFile } from './app-owned-file'
import { falseHeader } from './false-header'
import { hostShape } from './host-shape'
import { link } from './link'
import { nameEncoding } from './name-encoding'
import { nameTaken } from './name-taken'
import { noSkill } from './no-skill'
import { outOfReach } from './out-of-reach'
import { overBudget } from './over-budget'
import { previewText } from './preview-text'
import { repeatedPath } from './repeated-path'
import type { ArchiveRule } from './telling'
import { unreadable } from './unreadable'
import { unreadableEntry } from './unreadable-entry'
import { unsafePath } from './unsafe-path'
import { wrapper } from './wrapper'

export const CAUSE_RULES: readonly ArchiveRule[] = [
  unreadable,
  noSkill,
  outOfReach,
  unsafePath,
  repeatedPath,
  unreadableEntry,
  falseHeader,
  nameEncoding,
  link,
  appOwnedFile,
  overBudget,
  nameTaken,
  previewText,
  wrapper,
]

export const ARCHIVE_RULES: readonly RulePage[] = [...CAUSE_RULES, hostShape]
