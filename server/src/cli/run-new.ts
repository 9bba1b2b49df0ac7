import { existsSync } from 'node:fs'
import { KIND_LABELS } from '../authoring/names'
import { readSource } from '../authoring/profile'
import { planScaffold, writeScaffold } from '../authoring/scaffold'
import type { Transport } from '../authoring/starters'
import { UsageError } from '../core/errors'
import type { PackageKind } from '../core/package'
import { PLACEHOLDER } from '../core/placeholder'
import { applyEdits } from '../core/source-text'
import { writeAtomically } from '../files/atomic-write'
import { joinPath, toEnginePath } from '../files/paths'
import { BYTE_ORDER_MARK } from '../files/tree-file'
import { PROFILE_NAME } from '../open-science/specialist-files'
import { checkScope, openScope } from '../workspace/check'
import { Workspace } from '../workspace/workspace'
import { print, printJson, printable, showPath } from './output'
import { reportJson } from './reports/json'

export interface NewOptions {
  into: string
  listIn?: string
  transport?: Transport
  format: string
}

export function runNew(kind: PackageKind, name: string, { into, transport, format, ...options }: NewOptions): void {
  if (transport && kind !== 'connector') throw new UsageError('Only a Connector has a --transport.')
  const listIn = options.listIn === undefined ? undefined : toEnginePath(options.listIn)
  if (listIn && kind === 'specialist') throw new UsageError('--list-in is for a Skill or a Connector.')
  if (listIn && !existsSync(joinPath(listIn, PROFILE_NAME)))
    throw new UsageError(`${showPath(listIn)} has no ${PROFILE_NAME}. --list-in takes a Specialist's folder.`)

  // Nothing is searched: the working folder may be a whole home folder.
  const workspace = new Workspace()
  const scaffold = planScaffold(workspace, { kind, name, folder: toEnginePath(into), transport, listIn })
  const profile = scaffold.listing[0]?.file
  writeScaffold(scaffold, () => {
    if (profile === undefined) return
    const { text, byteOrderMark } = readSource(workspace, profile)
    const listed = (byteOrderMark ? BYTE_ORDER_MARK : '') + applyEdits(text, scaffold.listing)
    writeAtomically(profile, listed, { replace: true })
  })

  const written = Object.keys(scaffold.texts).map(showPath)
  if (format === 'json') {
    const listedIn = profile === undefined ? null : showPath(profile)
    return printJson({ ...reportJson(checkScope(openScope([scaffold.path]))), written, listedIn })
  }
  print(
    ...[
      ...written.map((file) => `Wrote ${file}`),
      ...(profile === undefined ? [] : [`Listed the ${KIND_LABELS[kind]} in ${showPath(profile)}`]),
      `Write your own text in place of each ${PLACEHOLDER} in ${showPath(scaffold.file)}, then run skillwright check.`,
    ].map(printable),
  )
}
