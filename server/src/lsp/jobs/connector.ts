import { CLIENTS, EXPORT_FORMS, type ExportForm } from '../../connector/clients/clients'
import { EntryExists } from '../../connector/clients/merge'
import { type ExportRequest, type Exported, exportConnector, usualFileOf } from '../../connector/export-connector'
import { resultLines, targetOf } from '../../connector/probe/describe'
import type { ProbeResult } from '../../connector/probe/result'
import { type NeededSecret, type Secrets, neededSecrets } from '../../connector/probe/secrets'
import { type Template, templateText } from '../../connector/template'
import { Refusal } from '../../core/errors'
import { sha256 } from '../../files/digest'
import { parentOf, toEnginePath } from '../../files/paths'
import { type ImportedServer, importConnectors } from '../../library/import-connectors'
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
  secrets: NeededSecret[]
  /** Changes with anything that decides what is run and who gets the secrets. */
  digest: string
}

const digestOf = (template: Template, path: string): string =>
  sha256([path, templateText({ ...template, display_name: '', description: undefined })])

export const CONNECTOR_JOBS = {
  listConnectorForms({ path }: { path: string }, { buffers }: JobContext): FormChoice[] {
    const { name, transport } = openTemplate(path, 'exported', { buffers }).template
    return EXPORT_FORMS.map((form) => {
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
  },

  /** Gives `clash` where a merge needs leave to replace a server. */
  async exportConnector(
    { path, ...request }: { path: string } & ExportRequest,
    { buffers }: JobContext,
  ): Promise<Exported | { clash: string }> {
    const { template } = openTemplate(path, 'exported', { buffers })
    try {
      return await exportConnector(path, template, {
        ...request,
        output: request.output && toEnginePath(request.output),
      })
    } catch (error) {
      if (error instanceof EntryExists) return { clash: template.name }
      throw error
    }
  },

  importConnectors: (
    { file, into, overwrite }: { file: string; into: string; overwrite?: boolean },
    { buffers }: JobContext,
  ): Promise<ImportedServer[]> => importConnectors(file, { into, overwrite, buffers }),

  planProbe({ path }: { path: string }, { buffers }: JobContext): ProbePlan {
    const { template } = openTemplate(path, 'probed', { buffers })
    return {
      name: template.name,
      isLocal: template.transport === 'stdio',
      target: targetOf(template),
      folder: parentOf(toEnginePath(path)),
      secrets: neededSecrets(template, process.env),
      digest: digestOf(template, path),
    }
  },

  /** Runs only what `planProbe` showed. */
  async probeConnector(
    { path, digest, secrets }: { path: string; digest: string; secrets: Secrets },
    { buffers, signal }: JobContext,
  ): Promise<Pick<ProbeResult, 'status' | 'reason'> & { text: string }> {
    const { template } = openTemplate(path, 'probed', { buffers })
    if (digestOf(template, path) !== digest)
      throw new Refusal('The template changed after you approved it, so nothing was run.')
    const { probe } = await import('../../connector/probe/probe')
    const result = await probe(template, {
      folder: parentOf(toEnginePath(path)),
      seconds: PROBE_SECONDS,
      secrets,
      signal,
    })
    const lines = resultLines(result, (line) => line.replace(/[^\P{C}\t\u200D]/gu, '\uFFFD'))
    return { status: result.status, reason: result.reason, text: lines.join('\n') }
  },
} satisfies Record<string, Job>
