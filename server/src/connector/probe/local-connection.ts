import { stripVTControlCharacters } from 'node:util'
import { causeOf, codeOf } from '../../core/errors'
import { KiB, quote } from '../../core/phrases'
import { splitCommand } from '../command-line'
import { maskWords } from '../own-secrets'
import type { Template } from '../template'
import type { Connection, ConnectionOptions } from './connection'
import { getDefaultEnvironment } from './mcp-library'
import { networkSettingsIn } from './network'
import { ProcessTransport } from './process-transport'
import { ProbeFailure, type ProbeResult } from './result'

const KEPT_OUTPUT = 64 * KiB
const SHOWN_LINES = 12
const SHOWN_WIDTH = 300
const LOG_ELSEWHERE = 'Only MCP messages may go there, so the server must print its logs on standard error.'

/** The program gets its secrets, a few basic variables and the network settings, and no more of our environment. */
export function connectLocally(
  { command = '', args = [] }: Template,
  { folder, secrets, environment, redact, fail }: ConnectionOptions,
): Connection {
  const env = { ...getDefaultEnvironment(), ...networkSettingsIn(environment), ...secrets }
  const transport = new ProcessTransport({ command, args, env, cwd: folder }, fail)

  let output = ''
  transport.stderr.setEncoding('utf8').on('data', (chunk: string) => {
    output += chunk
    // A line that was cut short is dropped, since half of a secret would not be recognised.
    if (output.length > 2 * KEPT_OUTPUT) output = output.slice(-KEPT_OUTPUT).replace(/^.*/, '')
  })
  // Logs are often coloured. The codes go first, since one may stand inside a secret.
  const readable = (text: string): string => redact(stripVTControlCharacters(text))
  const lastLines = (): string =>
    readable(output)
      .trim()
      .split(/\r?\n/)
      .slice(-SHOWN_LINES)
      .map((line) => line.slice(0, SHOWN_WIDTH))
      .join('\n')
  const stray = (): string | undefined =>
    transport.strayLine &&
    `The server printed ${quote(readable(transport.strayLine))} on standard output, which is not JSON-RPC.`

  function cause(error: unknown): Partial<ProbeResult> {
    const { startError, ending } = transport
    if (startError) {
      const program = `The program ${quote(maskWords([command]).join(''))}`
      const [message, advice] =
        codeOf(startError) === 'ENOENT'
          ? [
              `${program} was not found.`,
              splitCommand(command)
                ? 'Keep only the program in "command", and put its arguments in "args".'
                : 'Install it, or put it on the PATH.',
            ]
          : [
              `${program} cannot be started: ${causeOf(startError)}.`,
              'Check that it is a program, and that you may run it.',
            ]
      return { reason: 'not-started', message, advice }
    }
    if (ending) {
      const message = `The server exited ${ending} before it had listed its tools. ${stray() ?? ''}`.trim()
      const advice = output.trim()
        ? 'Read the last lines of its log, which may say why.'
        : 'Run the command in a terminal, and check that it starts an MCP server on stdio.'
      return { reason: 'exited', message, advice }
    }
    const isSilent = error instanceof ProbeFailure && error.reason === 'timeout'
    if (!isSilent || !stray()) return {}
    return { reason: 'not-json-rpc', message: `${stray()} No answer followed.`, advice: LOG_ELSEWHERE }
  }

  return {
    transport,
    explain: (error) => Promise.resolve({ ...cause(error), errorOutput: lastLines() || undefined }),
    warnings: () => (stray() ? [`${stray()} ${LOG_ELSEWHERE}`] : []),
    close: () => transport.close(),
  }
}
