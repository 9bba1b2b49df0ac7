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

/** Runs long work with a progress line. Ctrl+C aborts it through its signal, so that it can clean up. */
export async function withProgress<T>(work: (control: TaskControl) => Promise<T>): Promise<T> {
  const line = progressLine()
  const controller = new AbortController()
  const abort = (): void => controller.abort()
  process.once('SIGINT', abort).once('SIGTERM', abort)
  try {
    return await work({ onProgress: line.onProgress, signal: controller.signal })
  } finally {
    line.clear()
    process.off('SIGINT', abort).off('SIGTERM', abort)
  }
}

export const isInteractive = (): boolean => !!process.stdin.isTTY && !!process.stderr.isTTY

/** Undefined away from a terminal, where nothing prompts. */
export async function ask(question: string): Promise<string | undefined> {
  if (!isInteractive()) return undefined
  const { createInterface } = await import('node:readline/promises')
  const prompt = createInterface({ input: process.stdin, output: process.stderr })
  try {
    return (await prompt.question(`${printable(question)} `)).trim()
  } finally {
    prompt.close()
  }
}

export const confirm = async (question: string): Promise<boolean> =>
  /^y(es)?$/i.test((await ask(`${question} [y/N]`)) ?? '')
