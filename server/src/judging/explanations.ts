import { type Diagnostic, isError } from '../core/diagnostic'
import type { RulePage } from '../core/rule'
import { APP } from '../core/target'
import type { Cause, CauseKind } from '../open-science/cause'
import { backslashInName } from '../skill/rules/backslash-in-name'
import { documentTooLarge } from '../skill/rules/document-too-large'
import { fileNameCase } from '../skill/rules/file-name-case'
import { fileTooLarge } from '../skill/rules/file-too-large'
import { nameBuiltIn } from '../skill/rules/name-built-in'
import { nameDiffersFromFolder } from '../skill/rules/name-differs-from-folder'
import { nameInvalid } from '../skill/rules/name-invalid'
import { nameMissing } from '../skill/rules/name-missing'
import { notUtf8 } from '../skill/rules/not-utf8'
import { skillTooLarge } from '../skill/rules/skill-too-large'
import { tooDeep } from '../skill/rules/too-deep'
import { tooManyFiles } from '../skill/rules/too-many-files'
import { versionInvalid } from '../skill/rules/version-invalid'
import { fileMissing } from '../specialist/rules/file-missing'
import { overBudget } from '../specialist/rules/over-budget'
import { secondManifest } from '../specialist/rules/second-manifest'
import { skillDocumentMissing } from '../specialist/rules/skill-document-missing'
import { unsafePath } from '../specialist/rules/unsafe-path'

/** The rules of a package that word each cause, with its place and its fixes. */
const EXPLAINED_BY: Partial<Record<CauseKind, readonly RulePage[]>> = {
  'no-document': [skillDocumentMissing],
  'document-case': [fileNameCase],
  'not-utf8': [notUtf8],
  'no-name': [nameMissing],
  'unusable-name': [nameInvalid],
  'name-differs': [nameDiffersFromFolder],
  'built-in-name': [nameBuiltIn],
  'invalid-version': [versionInvalid],
  'too-deep': [tooDeep],
  'too-many-files': [tooManyFiles],
  'too-many-entries': [tooManyFiles],
  'file-too-large': [fileTooLarge],
  'entry-too-large': [fileTooLarge],
  'skill-too-large': [skillTooLarge],
  'no-room': [skillTooLarge],
  'preview-text': [documentTooLarge],
  'unsafe-path': [backslashInName, unsafePath],
  'repeated-path': [unsafePath],
  'file-and-folder': [unsafePath],
  'specialist-budget': [overBudget],
  'rival-manifest': [secondManifest],
  'file-missing': [fileMissing],
}

const EXPLAINING = new Set(Object.values(EXPLAINED_BY).flatMap((rules) => rules.map(({ code }) => code)))

/** Whether a rule words a cause of the model. If it did not run, a rule for archives would speak in its place. */
export const explainsCauses = (code: string): boolean => EXPLAINING.has(code)

/** The diagnostic, among a package's own, that words this cause. */
export function explanationOf(cause: Cause, diagnostics: readonly Diagnostic[]): Diagnostic | undefined {
  const ofApp = diagnostics.filter(({ hosts }) => !hosts || hosts[APP.target])
  // A document that the app cannot read has many possible faults, and all of its errors are among them.
  if (['no-fields', 'invalid-json', 'helper', 'helper-taken'].includes(cause.kind)) {
    const errors = ofApp.filter((diagnostic) => isError(diagnostic) && diagnostic.file === cause.path)
    return errors.find(({ range }) => range) ?? errors[0]
  }
  return ofApp.find((diagnostic) => EXPLAINED_BY[cause.kind]?.some(({ code }) => code === diagnostic.code))
}
