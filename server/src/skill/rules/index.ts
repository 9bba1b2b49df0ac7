import { placeholderLeft } from '../../files/rules/placeholder-left'
import type { SkillRule } from '../subject'
import { accidentalCommand } from './accidental-command'
import { appOwnedFile } from './app-owned-file'
import { backslashInName } from './backslash-in-name'
import { bodyEmpty } from './body-empty'
import { byteOrderMark } from './byte-order-mark'
import { dashesInValue } from './dashes-in-value'
import { descriptionMarkup } from './description-markup'
import { descriptionMissing } from './description-missing'
import { descriptionRepeated } from './description-repeated'
import { descriptionTooLong } from './description-too-long'
import { documentTooLarge } from './document-too-large'
import { dollarEaten } from './dollar-eaten'
import { fence } from './fence'
import { fieldType } from './field-type'
import { fieldUnknown } from './field-unknown'
import { fileNameCase } from './file-name-case'
import { fileTooLarge } from './file-too-large'
import { frontmatterMissing } from './frontmatter-missing'
import { frontmatterTooLarge } from './frontmatter-too-large'
import { tooManyRequests } from './github-requests'
import { lfsPointer } from './lfs-pointer'
import { hostFileCount } from './host-file-count'
import { lineEnds } from './line-ends'
import { instructionsInFrontmatter } from './instructions-in-frontmatter'
import { invisibleCharacter } from './invisible-character'
import { location } from './location'
import { longBody } from './long-body'
import { mergeConflict } from './merge-conflict'
import { nameBuiltIn } from './name-built-in'
import { nameDiffersFromFolder } from './name-differs-from-folder'
import { nameInvalid } from './name-invalid'
import { nameMissing } from './name-missing'
import { nameRepeated } from './name-repeated'
import { nestedSkill } from './nested-skill'
import { notUtf8 } from './not-utf8'
import { pathAuthorOnly } from './path-author-only'
import { pathBackslashes } from './path-backslashes'
import { pathIgnored } from './path-ignored'
import { pathLeftOut } from './path-left-out'
import { pathListedMissing } from './path-listed-missing'
import { pathMissing } from './path-missing'
import { pathOutside } from './path-outside'
import { pathScriptOutside } from './path-script-outside'
import { pathWrongCase } from './path-wrong-case'
import { requirementsImportName } from './requirements-import-name'
import { requirementsOwnModule } from './requirements-own-module'
import { requirementsStandardLibrary } from './requirements-standard-library'
import { scriptImportIgnored } from './script-import-ignored'
import { scriptImportMissing } from './script-import-missing'
import { scriptInvalidChoice } from './script-invalid-choice'
import { scriptUnknownFlag } from './script-unknown-flag'
import { scriptUnknownSubcommand } from './script-unknown-subcommand'
import { pluginManifest } from './plugin-manifest'
import { secondDocument } from './second-document'
import { singleBackslash } from './single-backslash'
import { skillTooLarge } from './skill-too-large'
import { tooDeep } from './too-deep'
import { tooManyFiles } from './too-many-files'
import { unusedReference } from './unused-reference'
import { valueCut } from './value-cut'
import { valueNotText } from './value-not-text'
import { variableUnfilled } from './variable-unfilled'
import { versionInvalid } from './version-invalid'
import { yamlStyle } from './yaml-style'
import { yamlSyntax } from './yaml-syntax'

export const SKILL_RULES: readonly SkillRule[] = [
  byteOrderMark,
  notUtf8,
  frontmatterMissing,
  fence,
  yamlSyntax,
  frontmatterTooLarge,
  documentTooLarge,
  valueCut,
  singleBackslash,
  instructionsInFrontmatter,
  valueNotText,
  nameMissing,
  nameInvalid,
  nameDiffersFromFolder,
  nameBuiltIn,
  nameRepeated,
  descriptionMissing,
  descriptionTooLong,
  descriptionMarkup,
  descriptionRepeated,
  dashesInValue,
  yamlStyle,
  fieldUnknown,
  fieldType,
  versionInvalid,
  dollarEaten,
  accidentalCommand,
  invisibleCharacter,
  bodyEmpty,
  fileNameCase,
  appOwnedFile,
  location,
  secondDocument,
  pluginManifest,
  hostFileCount,
  pathMissing,
  pathWrongCase,
  pathBackslashes,
  pathOutside,
  pathLeftOut,
  pathIgnored,
  scriptUnknownFlag,
  scriptInvalidChoice,
  scriptUnknownSubcommand,
  scriptImportMissing,
  scriptImportIgnored,
  requirementsStandardLibrary,
  requirementsImportName,
  requirementsOwnModule,
  pathListedMissing,
  pathAuthorOnly,
  pathScriptOutside,
  variableUnfilled,
  lfsPointer,
  mergeConflict,
  lineEnds,
  tooManyFiles,
  fileTooLarge,
  skillTooLarge,
  tooDeep,
  tooManyRequests,
  longBody,
  unusedReference,
  nestedSkill,
  placeholderLeft,
  backslashInName,
]
