import { Client } from '@modelcontextprotocol/client'
import { version } from '../../../../package.json'
import { Refusal, messageOf } from '../../core/errors'
import { plural, quote } from '../../core/phrases'
import type { Template } from '../template'
import type { Connection } from './connection'
import { listTools } from './list-tools'
import { connectLocally } from './local-connection'
import { connectRemotely } from './remote-connection'
import { ProbeFailure, type ProbeResult } from './result'
import { type Redact, type Secrets, gatherSecrets, redactorOf } from './secrets'

export interface ProbeOptions {
  /** Where a program starts. */
  folder: string
  /** For all of the probe. */
  seconds: number
  /** By name. Those that are not here come from the environment. */
  secrets?: Secrets
  signal?: AbortSignal
}

/** Connects, lists the tools and disconnects. It calls no tool. A failure is a result, and only cancelling throws. */
export async function probe(
  template: Template,
  { folder, seconds, secrets: given = {}, signal }: ProbeOptions,
): Promise<ProbeResult> {
  let secrets: Secrets
  try {
    secrets = gatherSecrets(template, given, process.env)
  } catch (error) {
    return failure(error, redactorOf(given))
  }
  const redact = redactorOf(secrets)
  const failed = new AbortController()
  const fail = (reason: ProbeFailure): void => failed.abort(reason)
  const stop = AbortSignal.any([failed.signal, ...(signal ? [signal] : [])])
  const late = new ProbeFailure(
    'timeout',
    `The server did not answer within ${plural(seconds, 'second')}, so the probe timed out.`,
  )
  const timer = setTimeout(() => fail(late), seconds * 1000)
  const stopped = new Promise<never>((_, reject) => stop.addEventListener('abort', () => reject(stop.reason as Error)))

  const { command = '', args = [] } = template
  const connection =
    template.transport === 'stdio'
      ? connectLocally({ command, args, env: secrets, cwd: folder }, redact, fail)
      : connectRemotely(template, { headers: secrets, redact, signal: stop, fail })
  try {
    signal?.throwIfAborted()
    return await Promise.race([converse(connection, seconds, redact), stopped])
  } catch (error) {
    if (signal?.aborted) throw new Refusal('The probe was cancelled.')
    const cause: unknown = failed.signal.aborted ? failed.signal.reason : error
    return { ...failure(cause, redact), ...(await connection.explain(cause)) }
  } finally {
    clearTimeout(timer)
    await connection.close()
  }
}

async function converse(connection: Connection, seconds: number, redact: Redact): Promise<ProbeResult> {
  const client = new Client({ name: 'skillwright', version })
  // Later than our own deadline, which has the better message.
  const options = { timeout: (seconds + 1) * 1000 }
  await client.connect(connection.transport, options)
  const tools = await listTools(client, options, redact)
  const info = client.getServerVersion()
  const server = { name: redact(info?.name ?? ''), version: redact(info?.version ?? '') }
  const message = `Connected to ${server.name} ${server.version}, which has ${plural(tools.length, 'tool')}.`
  return { status: 'connected', message, server, tools, warnings: connection.warnings() }
}

function failure(error: unknown, redact: Redact): ProbeResult {
  const base = { status: 'failed' as const, tools: [], warnings: [] }
  if (error instanceof ProbeFailure) return { ...base, reason: error.reason, message: error.message }
  // A parser's message quotes a few characters of the text, which may be a part of a secret.
  if (error instanceof Error && /^(Syntax|\$?Zod)Error$/.test(error.name)) {
    return { ...base, reason: 'not-json-rpc', message: "The server's answer is not a JSON-RPC message of MCP." }
  }
  return {
    ...base,
    reason: 'server-error',
    message: `The server did not list its tools: ${quote(redact(messageOf(error)), 600)}.`,
  }
}
