import { CLIENTS, EXPORT_FORMS, type ExportForm } from '../../connector/clients/clients'
import { EntryExists } from '../../connector/clients/merge'
import { type ExportRequest, type Exported, exportConnector, usualFileOf } from '../../connector/export-connector'
import { targetOf } from '../../connector/probe/describe'
import type { ProbeResult } from '../../connector/probe/result'
import { type NeededSecret, type Secrets, neededSecrets } from '../../connector/probe/secrets'
import { type Template, templateText } from '../../connector/template'
import { Refusal } from '../../core/errors'
import { sha256 } from '../../files/digest'
import { baseName, parentOf, toEnginePath } from '../../files/paths'
import {
  type ConnectorImportOptions,
  IMPORT_CAUTION,
  type ImportedServer,
  importConnectors,
} from '../../library/import-connectors'
import { cautionsIn } from '../../shipping/cautions'
import { openTemplate } from '../../workspace/open-template'
import type { Job, JobContext } from './job'

/** Longer than at the command line, since the user can watch and cancel. */
const PROBE_SECONDS = 90

interface FormChoice {
  form: ExportForm
  label: string
  file: string
  isProjectFile: boolean
  isPossible: boolean
}

interface ProbePlan {
  name: string
  isLocal: boolean
  /** The command or the URL, for the user to approve. */
  target: string
  folder: string
  /** When the probe gives up. */
  seconds: number
  secrets: NeededSecret[]
  /** Changes with anything that decides what is run and who gets the secrets. */
  digest: string
}

const digestOf = (template: Template, path: string): string =>
  sha256([path, templateText({ ...template, display_name: '', description: undefined })])

export const CONNECTOR_JOBS = {
  listConnectorForms({ path }: { path: string }): { forms: FormChoice[]; cautions: string[] } {
    const { template, report } = openTemplate(path, 'exported')
    const { name, transport } = template
    const forms = EXPORT_FORMS.map((form) => {
      const client = form === 'template' ? undefined : CLIENTS[form]
      const { label = 'Portable template', isProjectFile = false } = client ?? {}
      return {
        form,
        label,
        file: usualFileOf(form, name),
        isProjectFile,
        isPossible: !client || transport in client.types,
      }
    })
    return { forms, cautions: cautionsIn(report.diagnostics, baseName).map(({ message }) => message) }
  },

  /** Gives `clash` where a merge needs leave to replace a server. */
  async exportConnector({
    path,
    ...request
  }: { path: string } & ExportRequest): Promise<(Exported & { warnings: string[] }) | { clash: string }> {
    const { template, report } = openTemplate(path, 'exported')
    try {
      const output = request.output && toEnginePath(request.output)
      const warnings = report.diagnostics.flatMap(({ severity, message }) => (severity === 'warning' ? message : []))
      return { ...(await exportConnector(path, template, { ...request, output })), warnings }
    } catch (error) {
      if (error instanceof EntryExists) return { clash: template.name }
      throw error
    }
  },

  async importConnectors({
    file,
    ...options
  }: { file: string } & ConnectorImportOptions): Promise<{ servers: ImportedServer[]; caution: string }> {
    return { servers: await importConnectors(file, options), caution: IMPORT_CAUTION }
  },

  planProbe({ path }: { path: string }, { buffers }: JobContext): ProbePlan {
    const { template } = openTemplate(path, 'tested', { buffers })
    return {
      name: template.name,
      isLocal: template.transport === 'stdio',
      target: targetOf(template),
      folder: parentOf(toEnginePath(path)),
      seconds: PROBE_SECONDS,
      secrets: neededSecrets(template, process.env),
      digest: digestOf(template, path),
    }
  },

  /** Runs only what `planProbe` showed. `proxy` is the editor's setting, which comes before the environment's. */
  async probeConnector(
    { path, digest, secrets, proxy }: { path: string; digest: string; secrets: Secrets; proxy?: string },
    { buffers, signal }: JobContext,
  ): Promise<ProbeResult> {
    const { template } = openTemplate(path, 'tested', { buffers })
    if (digestOf(template, path) !== digest)
      throw new Refusal('The template changed after you approved it, so nothing was run.')
    const { probe } = await import('../../connector/probe/probe')
    const proxies = proxy && { http_proxy: proxy, https_proxy: proxy, HTTP_PROXY: proxy, HTTPS_PROXY: proxy }
    const environment = { ...process.env, ...proxies }
    return probe(template, {
      folder: parentOf(toEnginePath(path)),
      seconds: PROBE_SECONDS,
      secrets,
      environment,
      signal,
    })
  },
} satisfies Record<string, Job>
