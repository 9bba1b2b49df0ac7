import { version } from '../../../../package.json'
import { Refusal, messageOf } from '../../core/errors'
import { plural, quote } from '../../core/phrases'
import type { Template } from '../template'
import type { Connection } from './connection'
import { listTools } from './list-tools'
import { connectLocally } from './local-connection'
import { Client, ProtocolError, ProtocolErrorCode, SdkError, SdkErrorCode, SdkHttpError, SseError } from './mcp-library'
import { proxyPasswordsIn } from './network'
import { connectRemotely } from './remote-connection'
import { ProbeFailure, type ProbeResult } from './result'
import { type Redact, type Secrets, gatherSecrets, redactorOf, secretsWrittenIn, withoutSettings } from './secrets'

export interface ProbeOptions {
  /** Where a program starts. */
  folder: string
  /** For all of the probe. */
  seconds: number
  /** By name. Those that are not here come from the environment. */
  secrets?: Secrets
  environment?: NodeJS.ProcessEnv
  signal?: AbortSignal
}

/** How a server that speaks only MCP 2026-07-28 or later may turn `initialize` down. */
const HANDSHAKE_REFUSALS: number[] = [
  ProtocolErrorCode.UnsupportedProtocolVersion,
  ProtocolErrorCode.MethodNotFound,
  ProtocolErrorCode.InvalidParams,
  ProtocolErrorCode.InvalidRequest,
]

const refusesHandshake = (error: unknown): boolean =>
  (error instanceof ProtocolError && HANDSHAKE_REFUSALS.includes(error.code)) ||
  (error instanceof SdkHttpError && [400, 404].includes(error.status))

/** Connects, lists the tools and disconnects. It calls no tool. A failure is a result, and only cancelling throws. */
export async function probe(
  template: Template,
  { folder, seconds, secrets: given = {}, environment = process.env, signal }: ProbeOptions,
): Promise<ProbeResult> {
  let secrets: Secrets
  try {
    secrets = gatherSecrets(template, given, environment)
  } catch (error) {
    return failure(error, redactorOf(given))
  }
  const hidden = { ...proxyPasswordsIn(environment), ...secretsWrittenIn(template), ...secrets }
  const redact = redactorOf(hidden)
  const failed = new AbortController()
  const fail = (reason: ProbeFailure): void => failed.abort(reason)
  const stop = AbortSignal.any([failed.signal, ...(signal ? [signal] : [])])
  const timer = setTimeout(() => fail(timeoutOf(template, seconds)), seconds * 1000)
  const stopped = new Promise<never>((_, reject) => stop.addEventListener('abort', () => reject(stop.reason as Error)))
  // Later than our own deadline, which has the better message.
  const patience = { timeout: (seconds + 1) * 1000 }

  let connection: Connection | undefined
  async function connect(mode: 'legacy' | 'auto'): Promise<Client> {
    await connection?.close()
    stop.throwIfAborted()
    const open = template.transport === 'stdio' ? connectLocally : connectRemotely
    connection = open(template, { folder, secrets, environment, redact, signal: stop, fail })
    const client = new Client({ name: 'skillwright', version }, { versionNegotiation: { mode } })
    await client.connect(connection.transport, patience)
    return client
  }

  async function converse(): Promise<ProbeResult> {
    // The older handshake goes first, because some older servers exit or fall silent on any other first message.
    const client = await connect('legacy').catch((error: unknown) => {
      if (refusesHandshake(error)) return connect('auto')
      throw error
    })
    const redactListing = redactorOf(withoutSettings(hidden))
    const { tools, warnings } = await listTools(client, patience, redactListing)
    const info = client.getServerVersion()
    const server = { name: redactListing(info?.name ?? ''), version: redactListing(info?.version ?? '') }
    const label = `${server.name} ${server.version}`.trim() || 'the server'
    return {
      status: 'connected',
      message: `Connected to ${label}, which has ${plural(tools.length, 'tool')}.`,
      server,
      protocolVersion: client.getNegotiatedProtocolVersion(),
      tools,
      warnings: [...(connection?.warnings() ?? []), ...warnings],
    }
  }

  try {
    return await Promise.race([converse(), stopped])
  } catch (error) {
    if (signal?.aborted) throw new Refusal('The probe was cancelled.')
    const cause: unknown = failed.signal.aborted ? failed.signal.reason : error
    return { ...failure(cause, redact), ...(await connection?.explain(cause)) }
  } finally {
    clearTimeout(timer)
    await connection?.close()
  }
}

const timeoutOf = ({ transport }: Template, seconds: number): ProbeFailure =>
  new ProbeFailure(
    'timeout',
    `The server did not answer within ${plural(seconds, 'second')}, so the probe timed out.`,
    transport === 'stdio'
      ? 'Try again, since npx and uvx are slow on a first run. Check too that the command starts an MCP server on stdio.'
      : 'Check the address and your network. Behind a proxy, set HTTPS_PROXY.',
  )

const isNotMcp = (error: unknown): boolean =>
  error instanceof SseError ||
  (error instanceof SdkError && error.code === SdkErrorCode.ClientHttpUnexpectedContent) ||
  (error instanceof Error && /^(Syntax|\$?Zod)Error$/.test(error.name))

function failure(error: unknown, redact: Redact): ProbeResult {
  const base = { status: 'failed' as const, tools: [], warnings: [] }
  if (error instanceof ProbeFailure) {
    return { ...base, reason: error.reason, message: error.message, advice: error.advice }
  }
  // A parser's message quotes a few characters of the text, which may be a part of a secret.
  if (isNotMcp(error)) {
    return {
      ...base,
      reason: 'not-json-rpc',
      message: "The server's answer is not a JSON-RPC message of MCP.",
      advice: 'Check that the template names an MCP server, and not another service.',
    }
  }
  const detail = quote(redact(messageOf(error)), 600)
  if (error instanceof SdkError && error.code === SdkErrorCode.InvalidResult) {
    return {
      ...base,
      reason: 'not-json-rpc',
      message: "The server's answer does not have the form that MCP requires.",
      advice: `Only its authors can mend that. Give them this detail: ${detail}.`,
    }
  }
  return {
    ...base,
    reason: 'server-error',
    message: `The server did not list its tools: ${detail}.`,
    advice: "Look this error up in the server's documentation.",
  }
}
