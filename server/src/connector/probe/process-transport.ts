import { type ChildProcessWithoutNullStreams, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { PassThrough } from 'node:stream'
import { setTimeout as sleep } from 'node:timers/promises'
import spawn from 'cross-spawn'
import { MiB, formatSize } from '../../core/phrases'
import { type JSONRPCMessage, type Transport, deserializeMessage, serializeMessage } from './mcp-library'
import { ProbeFailure } from './result'

export interface Program {
  command: string
  args: string[]
  env: Record<string, string>
  cwd: string
}

const MAX_LINE_LENGTH = 16 * MiB
const GRACE_MILLISECONDS = 500
const HAS_PROCESS_GROUPS = process.platform !== 'win32'

/**
 * Talks to a program over stdio. The SDK's own transport ends only its direct child, which behind npx or uvx is not
 * the server, and it reports neither an exit status nor stray output.
 */
export class ProcessTransport implements Transport {
  onclose?: Transport['onclose']
  onmessage?: Transport['onmessage']
  readonly stderr = new PassThrough()
  /** The first line of standard output that was no message. */
  strayLine: string | undefined
  /** How the program ended by itself: "with status 3". */
  ending: string | undefined
  /** Why the program could not be started. */
  startError: Error | undefined
  #child: ChildProcessWithoutNullStreams | undefined
  #line = ''
  #closing: Promise<void> | undefined

  constructor(
    private readonly program: Program,
    private readonly fail: (failure: ProbeFailure) => void,
  ) {}

  async start(): Promise<void> {
    const child = await this.#spawn().catch((error: unknown) => {
      throw (this.startError = error as Error)
    })
    // On Windows a missing program shows only now, when the cmd.exe that looked for it ends.
    child.on('error', (error) => (this.startError = error))
    // A program that exits breaks the pipe, and its exit is what gets reported.
    child.stdin.on('error', () => undefined)
    child.stderr.pipe(this.stderr)
    child.stdout.setEncoding('utf8').on('data', (chunk: string) => this.#read(chunk))
    child.once('exit', (status, signal) => {
      if (!this.#closing) this.ending = signal ? `on ${signal}` : `with status ${status}`
      // Its own children would hold the pipes open.
      this.#kill()
      setTimeout(() => this.#closePipes(), GRACE_MILLISECONDS).unref()
    })
    child.once('close', () => {
      this.#take(this.#line)
      this.onclose?.()
    })
  }

  send(message: JSONRPCMessage): Promise<void> {
    this.#child?.stdin.write(serializeMessage(message))
    return Promise.resolve()
  }

  close(): Promise<void> {
    return (this.#closing ??= this.#stop())
  }

  /** Unlike Node's own `spawn`, this one can start a .cmd file such as npx, and quotes its arguments. */
  async #spawn(): Promise<ChildProcessWithoutNullStreams> {
    const { command, args, env, cwd } = this.program
    const options = { env, cwd, detached: HAS_PROCESS_GROUPS, windowsHide: true }
    const child = (this.#child = spawn(command, args, options) as ChildProcessWithoutNullStreams)
    process.once('exit', this.#kill)
    await once(child, 'spawn')
    return child
  }

  async #stop(): Promise<void> {
    const child = this.#child
    if (child?.pid !== undefined) {
      const exited = new Promise((resolve) => child.once('exit', resolve))
      // Windows can find a program's children only while the program is still running.
      const gently = HAS_PROCESS_GROUPS ? [() => child.stdin.end(), () => this.#signal('SIGTERM')] : []
      for (const ask of [...gently, this.#kill]) {
        if (child.exitCode !== null || child.signalCode !== null) break
        ask()
        await Promise.race([exited, sleep(GRACE_MILLISECONDS, undefined, { ref: false })])
      }
      this.#closePipes()
    }
    process.off('exit', this.#kill)
  }

  #closePipes(): void {
    for (const stream of this.#child?.stdio ?? []) stream?.destroy()
  }

  readonly #kill = (): void => {
    const child = this.#child
    if (HAS_PROCESS_GROUPS) this.#signal('SIGKILL')
    else if (child?.pid !== undefined && child.exitCode === null) {
      spawnSync('taskkill', ['/pid', String(child.pid), '/t', '/f'], { windowsHide: true })
      child.kill()
    }
  }

  #signal(signal: NodeJS.Signals): void {
    try {
      if (this.#child?.pid !== undefined) process.kill(-this.#child.pid, signal)
    } catch {
      // Nothing of the group is left.
    }
  }

  #read(chunk: string): void {
    const [first = '', ...rest] = chunk.split('\n')
    this.#line += first
    for (const next of rest) {
      this.#take(this.#line)
      this.#line = next
    }
    if (this.#line.length <= MAX_LINE_LENGTH) return
    this.#line = ''
    this.#child?.stdout.pause()
    this.fail(
      new ProbeFailure(
        'too-large',
        `The server printed more than ${formatSize(MAX_LINE_LENGTH)} without a line break.`,
      ),
    )
  }

  #take(line: string): void {
    if (line.trim() === '') return
    const message = /^\s*\{/.test(line) ? messageIn(line) : undefined
    if (message) this.onmessage?.(message)
    else this.strayLine ??= line
  }
}

function messageIn(line: string): JSONRPCMessage | undefined {
  try {
    return deserializeMessage(line)
  } catch {
    return undefined
  }
}
