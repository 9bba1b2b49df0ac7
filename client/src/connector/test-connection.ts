import * as vscode from 'vscode'
import type { JobResult } from '../../../server/src/lsp/protocol'
import type { Server } from '../server'
import { answerTo, reportingFailure, requireTrust } from '../shared/commands'
import { type Subject, resolvePackage } from '../shared/subjects'
import type { SecretStore, Secrets } from './secret-store'
import type { TestPanels } from './test-panel'

type Plan = JobResult<'planProbe'>

interface Services {
  server: Server
  panels: TestPanels
  store: SecretStore
}

interface Approved {
  plan: Plan
  kept: Secrets
  typed: Secrets
}

const RETYPE = 'Enter Secrets Again'

/** The templates whose test is being approved. */
const approving = new Set<string>()

export async function testConnection(services: Services, subject: Subject): Promise<void> {
  requireTrust('Testing a connection runs a program or contacts a server')
  const { path } = await resolvePackage(services.server, subject, ['connector'])
  if (approving.has(path) || services.panels.isTesting(path)) return void services.panels.revealIfOpen(path)
  approving.add(path)
  await test(services, path, await prepare(services, path).finally(() => approving.delete(path)))
}

async function prepare({ server, store }: Services, path: string): Promise<Approved> {
  const plan = await server.runJob('planProbe', { path })
  const kept = await store.get(plan.digest)
  const retypes = await approve(plan, kept)

  // What is kept stays until new secrets have connected and the user keeps those.
  const typed: Secrets = {}
  for (const secret of plan.secrets) {
    if (retypes || !(secret.foundIn ?? Object.hasOwn(kept, secret.name)))
      typed[secret.name] = await askFor(secret.name, plan)
  }
  return { plan, kept, typed }
}

async function test({ server, panels, store }: Services, path: string, { plan, kept, typed }: Approved): Promise<void> {
  const { name, digest } = plan
  const secrets = { ...kept, ...typed }
  const proxy = vscode.workspace.getConfiguration('http').get<string>('proxy') || undefined
  const outcome = await panels
    .reveal(path)
    .run(plan, (token) => server.runJob('probeConnector', { path, digest, secrets, proxy }, { token }))

  if (outcome.kind === 'finished' && outcome.result.status === 'connected' && Object.keys(typed).length > 0) {
    void reportingFailure(async () => {
      const question = `${name} connected. Keep its secrets in VS Code's secret storage for the next test?`
      await answerTo(vscode.window.showInformationMessage(question, 'Keep Secrets'))
      await store.set(digest, secrets)
    })
  }
}

/** Shows what will be run, and where each secret comes from. Says whether the user would rather type them. */
async function approve({ name, isLocal, target, folder, secrets }: Plan, kept: Secrets): Promise<boolean> {
  const sources = secrets.map(({ name: secret, foundIn }) => ({
    secret,
    source: Object.hasOwn(kept, secret) ? 'kept in secret storage' : foundIn && `from your environment's ${foundIn}`,
  }))
  const detail = [
    target,
    ...(isLocal ? [`It starts in ${folder}, with your permissions.`] : []),
    ...sources.map(({ secret, source }) => `It gets ${secret}, ${source ?? 'which you will be asked for'}.`),
  ].join('\n\n')
  const question = isLocal ? `Run this command to test ${name}?` : `Connect to this address to test ${name}?`
  const actions = [isLocal ? 'Run' : 'Connect', ...(sources.some(({ source }) => source) ? [RETYPE] : [])]
  return (await answerTo(vscode.window.showWarningMessage(question, { modal: true, detail }, ...actions))) === RETYPE
}

function askFor(secret: string, { name, isLocal }: Plan): Promise<string> {
  return answerTo(
    vscode.window.showInputBox({
      title: `${secret} for ${name}`,
      prompt: isLocal
        ? 'The value of this environment variable.'
        : 'The whole value of this header, with any "Bearer ".',
      password: true,
      ignoreFocusOut: true,
      validateInput: (value) => (value.trim() === '' ? 'Enter a value.' : undefined),
    }),
  )
}
