import { Refusal } from '../core/errors'
import { maskSecrets } from '../core/secrets'
import type { Progress, TaskControl } from '../core/task'
import { printable } from './output'

/** Work that ends sooner shows no progress. */
const QUIET_MILLISECONDS = 300
const REDRAW_MILLISECONDS = 80
const BAR_WIDTH = 24

export interface ProgressLine extends TaskControl {
  clear(): void
}

/** Draws on standard error, and only at a terminal. */
export function progressLine(): ProgressLine {
  let nextDraw = Date.now() + QUIET_MILLISECONDS
  let isDrawn = false
  function onProgress({ label, done, total }: Progress): void {
    if (Date.now() < nextDraw) return
    nextDraw = Date.now() + REDRAW_MILLISECONDS
    isDrawn = true
    const share = Math.min(done / Math.max(total, 1), 1)
    const bar = '█'.repeat(Math.round(share * BAR_WIDTH)).padEnd(BAR_WIDTH, '░')
    process.stderr.write(`\r\x1b[K${printable(label)} ${bar} ${Math.floor(share * 100)}%`)
  }
  return {
    onProgress: process.stderr.isTTY ? onProgress : undefined,
    clear: () => void (isDrawn && process.stderr.write('\r\x1b[K')),
  }
}

const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const

/**
 * Runs long work with a progress line. Ctrl+C, or closing the terminal, aborts it through its signal, so that it can
 * clean up. A second signal ends the program at once.
 */
export async function withProgress<T>(work: (control: TaskControl) => Promise<T>): Promise<T> {
  const line = progressLine()
  const controller = new AbortController()
  const stop = (): void => (controller.signal.aborted ? process.exit(1) : controller.abort())
  for (const name of STOP_SIGNALS) process.on(name, stop)
  try {
    return await work({ onProgress: line.onProgress, signal: controller.signal })
  } catch (error) {
    const wasStopped = controller.signal.aborted && !(error instanceof Refusal)
    throw wasStopped ? new Refusal('Stopped before it was finished. No file is left half written.') : error
  } finally {
    line.clear()
    for (const name of STOP_SIGNALS) process.off(name, stop)
  }
}

export const isInteractive = (): boolean => !!process.stdin.isTTY && !!process.stderr.isTTY

/** Undefined away from a terminal, where nothing prompts. */
export async function ask(question: string): Promise<string | undefined> {
  if (!isInteractive()) return undefined
  const { createInterface } = await import('node:readline/promises')
  const prompt = createInterface({ input: process.stdin, output: process.stderr })
  // Ctrl+C and Ctrl+D close the prompt.
  const closed = new AbortController()
  prompt.once('close', () => closed.abort())
  try {
    return (await prompt.question(`${printable(maskSecrets(question))} `, { signal: closed.signal })).trim()
  } catch {
    throw new Refusal('Stopped. Nothing was changed.')
  } finally {
    prompt.close()
  }
}

export const confirm = async (question: string): Promise<boolean> =>
  /^y(es)?$/i.test((await ask(`${question} [y/N]`)) ?? '')
