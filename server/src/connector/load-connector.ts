import type { CheckContext, CheckResult, IdentityOf } from '../core/package'
import { runRules } from '../core/rule'
import { treeOf } from '../files/file-tree'
import type { LoadedPackage } from '../files/loaded-package'
import { baseName, parentOf } from '../files/paths'
import type { TreeFile } from '../files/tree-file'
import { JSON_RULES } from '../json/rules'
import { type Connector, readConnector, verdictOf } from './connector'
import { TEMPLATE_RULES } from './rules'
import type { ConnectorRule } from './rules/subject'
import { tooLarge } from './rules/too-large'
import { MAX_TEMPLATE_BYTES } from './template'

export function checkConnector(connector: Connector, context: CheckContext): CheckResult {
  const { file } = connector.document.source
  const { size } = connector
  const verdict = verdictOf(connector, context.builtIns)
  const outcome = verdict.installsAs === null ? 'refused' : 'imports'
  // The app reads nothing of a file that is too large.
  const rules: readonly ConnectorRule[] = size > MAX_TEMPLATE_BYTES ? [tooLarge] : [...JSON_RULES, ...TEMPLATE_RULES]
  return {
    packages: [{ kind: 'connector', path: file, file, ...verdict, outcome, fileCount: 1, size }],
    diagnostics: runRules(rules, { ...connector, context }, file),
  }
}

/** A broken template keeps its name here, so that one fault does not spread to what refers to it. */
function identitiesOf({ document }: Connector): IdentityOf<'connector'>[] {
  const { source } = document
  const name: unknown = document.node(['name'])?.value
  if (typeof name !== 'string' || name.trim() === '') return []
  const nameRange = source.range(document.valueSpan(['name']))
  return [{ kind: 'connector', path: source.file, file: source.file, name: name.trim(), nameRange }]
}

export function loadConnector(path: string, file: TreeFile): LoadedPackage {
  const connector = readConnector(path, file)
  return {
    tree: treeOf(parentOf(path), [[baseName(path), file]]),
    identities: identitiesOf(connector),
    check: (context) => checkConnector(connector, context),
  }
}
