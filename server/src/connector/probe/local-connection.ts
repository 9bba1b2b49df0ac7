import { spawnSync } from 'node:child_process'
import { StdioClientTransport, getDefaultEnvironment } from '@modelcontextprotocol/client/stdio'
import { causeOf, codeOf, messageOf } from '../../core/errors'
import { KiB, quote } from '../../core/phrases'
import { maskCredentials } from '../own-secrets'
import type { Connection } from './connection'
import { type Program, ProcessTransport } from './process-transport'
import { ProbeFailure, type ProbeResult } from './result'
import type { Redact } from './secrets'

const KEPT_OUTPUT = 64 * KiB
const SHOWN_LINES = 12
const SHOWN_WIDTH = 300

/** The program gets its secrets and a few basic variables, and none of the rest of our environment. */
export function connectLocally(given: Program, redact: Redact, fail: (failure: ProbeFailure) => void): Connection {
  const program = { ...given, env: { ...getDefaultEnvironment(), ...given.env } }
  // On Windows the SDK's transport knows how to start a .cmd file such as npx.
  const own = process.platform === 'win32' ? undefined : new ProcessTransport(program, fail)
  const transport = own ?? new StdioClientTransport({ ...program, stderr: 'pipe' })

  let output = ''
  const decoder = new TextDecoder()
  transport.stderr?.on('data', (chunk: Buffer) => {
    output += decoder.decode(chunk, { stream: true })
    // The line that is cut goes whole, since half of a secret would not be recognised.
    if (output.length > 2 * KEPT_OUTPUT) output = output.slice(-KEPT_OUTPUT).replace(/^.*/, '')
  })
  const lastLines = (): string =>
    redact(output)
      .trim()
      .split(/\r?\n/)
      .slice(-SHOWN_LINES)
      .map((line) => line.slice(0, SHOWN_WIDTH))
      .join('\n')
  const stray = (): string | undefined =>
    own?.strayLine &&
    `The server printed ${quote(redact(own.strayLine))} on standard output, which is not JSON-RPC. Only messages may go there, and logs go to standard error.`

  function cause(error: unknown): Partial<ProbeResult> {
    if (String((error as NodeJS.ErrnoException).syscall).startsWith('spawn')) {
      const why =
        codeOf(error) === 'ENOENT'
          ? 'was not found. Install it, or put it on the PATH'
          : `cannot be started: ${causeOf(error)}`
      return { reason: 'not-started', message: `The program ${quote(maskCredentials(program.command))} ${why}.` }
    }
    const hasExited = own ? own.ending !== undefined : /connection closed/i.test(messageOf(error))
    if (hasExited) {
      const message = `The server exited ${own?.ending ?? 'early'} before it had listed its tools. ${stray() ?? ''}`
      return { reason: 'exited', message: message.trim() }
    }
    const isSilent = error instanceof ProbeFailure && error.reason === 'timeout'
    return isSilent && stray() ? { reason: 'not-json-rpc', message: `${stray()} No answer followed.` } : {}
  }

  return {
    transport,
    explain: (error) => Promise.resolve({ ...cause(error), errorOutput: lastLines() || undefined }),
    warnings: () => [stray() ?? []].flat(),
    close() {
      const pid = transport instanceof StdioClientTransport ? transport.pid : null
      if (pid !== null) spawnSync('taskkill', ['/pid', String(pid), '/t', '/f'], { windowsHide: true })
      return transport.close()
    },
  }
}
