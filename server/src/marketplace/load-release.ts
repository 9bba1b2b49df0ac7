import type { Diagnostic } from '../core/diagnostic'
import type { CheckContext } from '../core/package'
import { runRules } from '../core/rule'
import { SourceText } from '../core/source-text'
import { treeOf } from '../files/file-tree'
import type { LoadedPackage } from '../files/loaded-package'
import { baseName, joinPath, parentOf } from '../files/paths'
import type { TreeFile } from '../files/tree-file'
import { readJsonFile } from '../json/json-file'
import { JSON_RULES } from '../json/rules'
import { JsonDocument } from '../syntax/json'
import { PACKAGE_FOLDER, RELEASE_FORMATS, type ReleaseKind, releaseKindOf } from './release-config'
import type { Opener, ReleaseRule } from './release-subject'
import { RELEASE_RULES } from './rules'
import { forbiddenInRelease } from './rules/forbidden-text'
import { notInstallable, releasePath } from './rules/skill-release'

function check(
  kind: ReleaseKind,
  path: string,
  open: Opener,
  context: CheckContext,
  rules: readonly ReleaseRule[],
): Diagnostic[] {
  const file = open(path)
  const json = readJsonFile(RELEASE_FORMATS[kind], new JsonDocument(new SourceText(path, file.decode())), file)
  const subject = { ...json, ...context, path, open }
  return [...runRules(JSON_RULES, json, path), ...runRules(json.value === undefined ? [] : rules, subject, path)]
}

/** For one that is not written yet, and so cannot be compared with the files around it. */
export const checkDraftedRelease = (
  kind: ReleaseKind,
  path: string,
  file: TreeFile,
  context: CheckContext,
): Diagnostic[] =>
  check(kind, path, () => file, context, kind === 'skill' ? [releasePath, notInstallable] : [forbiddenInRelease])

/** A `release.config.json` is checked like a package, but is none, so it has no report. */
export function loadRelease(path: string, open: Opener): LoadedPackage {
  const file = open(path)
  const kind = releaseKindOf(path, file)
  const submittedWith = kind === 'specialist' ? joinPath(parentOf(path), PACKAGE_FOLDER) : undefined
  return {
    tree: treeOf(parentOf(path), [[baseName(path), file]]),
    identities: [],
    check: (context) => ({
      packages: [],
      diagnostics: kind
        ? check(kind, path, open, context, RELEASE_RULES[kind]).map((each) => ({ ...each, submittedWith }))
        : [],
    }),
  }
}
