import { readConnector } from '../connector/connector'
import type { Template } from '../connector/template'
import { isError } from '../core/diagnostic'
import { Refusal, UsageError, causeOf } from '../core/errors'
import { blockersOf } from '../core/gate'
import type { CheckResult } from '../core/package'
import { baseName, toEnginePath } from '../files/paths'
import { isReadableFolder } from './check'
import { isTemplateAt } from './discovery'
import { Workspace, type WorkspaceOptions } from './workspace'

/** A template that is not fit to use, with the diagnostics that say why. */
export class UnfitTemplate extends Refusal {
  constructor(
    message: string,
    readonly report: CheckResult,
  ) {
    super(message)
  }
}

/** A checked template. One that the app would refuse is refused here too, even where the settings silence the rule. */
export function openTemplate(
  file: string,
  use: 'exported' | 'imported' | 'tested',
  options: WorkspaceOptions = {},
): { template: Template; report: CheckResult } {
  if (isReadableFolder(file)) throw new UsageError(`${file} is a folder, not a Connector template.`)
  const path = toEnginePath(file)
  const workspace = new Workspace(options)
  try {
    workspace.overlay.open(path).read(1)
  } catch (error) {
    throw new UsageError(`${file} cannot be read: ${causeOf(error)}.`)
  }
  if (!isTemplateAt(path, workspace.searcher())) {
    throw new Refusal(
      `${baseName(path)} is not a Connector template: it has no "kind": "open-science.connector". If it is an MCP client's file, import it first.`,
    )
  }
  workspace.add({ kind: 'connector', path })
  const { packages, diagnostics, silenced } = workspace.check(path)
  const all = [...diagnostics, ...silenced]
  const isRefused = packages[0]?.installsAs === null
  const blockers = blockersOf(all, use === 'tested' ? 'run' : 'send')
  const blocking = blockers.find(isError) ?? blockers[0] ?? (isRefused ? all[0] : undefined)
  if (blocking) {
    const message = `${baseName(path)} was not ${use}. ${blocking.message}`
    throw new UnfitTemplate(message, { packages, diagnostics: [...new Set([...diagnostics, blocking])] })
  }
  return {
    template: readConnector(path, workspace.overlay.open(path)).value as Template,
    report: { packages, diagnostics },
  }
}
