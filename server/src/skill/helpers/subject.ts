import type { Place } from '../../core/diagnostic'
import type { Samples } from '../../core/example'
import type { CheckContext, HelperHolder } from '../../core/package'
import type { Rule } from '../../core/rule'
import type { FileTree } from '../../files/file-tree'
import { skillSaying } from '../../files/rules/examples'
import type { JsonPath } from '../../syntax/json'
import type { Cause } from '../../open-science/cause'
import { type HelperFault, helperFaultsOf } from '../../open-science/helpers/faults'
import { HELPERS_NAME, type HelperManifest } from '../../open-science/helpers/manifest'

export interface HelperSubject extends Pick<CheckContext, 'catalog' | 'helpersBeside'> {
  tree: FileTree
  manifest: HelperManifest
  /** What the model of the app minds in the Skill. */
  causes: readonly Cause[]
  /** The Skill's name. */
  name: string
}

export type HelperRule = Rule<HelperSubject>

export const faultsOf = <Kind extends HelperFault['kind']>(
  tree: FileTree,
  kind: Kind,
): (HelperFault & { kind: Kind })[] =>
  helperFaultsOf(tree).filter((fault): fault is HelperFault & { kind: Kind } => fault.kind === kind)

export const placeOf = ({ document }: HelperManifest, path: JsonPath): Place =>
  document.source.at(document.valueSpan(path))

/** The other Skills that have helpers. One of the same name is a copy or a version, and would replace this one. */
export const othersWithHelpers = ({ catalog, helpersBeside, name, tree }: HelperSubject): HelperHolder[] =>
  [...catalog.all('skill'), ...(helpersBeside?.() ?? [])].filter(
    (other) => other.helpers && other.name !== name && other.path !== tree.root,
  )

export const KERNEL = 'def gaps(table):\n    return table.isna().sum()\n'

/** A Skill with one helper, for a rule's page. */
export function helperSample(changes: object = {}, kernel = KERNEL): Samples {
  const helper = {
    id: 'audit',
    language: 'python',
    interfaceRevision: 1,
    implementation: 'kernel.py',
    exports: ['gaps'],
  }
  const manifest = JSON.stringify({ schemaVersion: 1, helpers: [{ ...helper, ...changes }] }, null, 2)
  return skillSaying('Call `gaps`.', { [HELPERS_NAME]: `${manifest}\n`, 'kernel.py': kernel })
}
