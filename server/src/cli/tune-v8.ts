import { setFlagsFromString } from 'node:v8'

/**
 * V8's defaults suit a program that runs for hours, and some cost a short run more than they give.
 * Flags differ between releases, so they are set only on the one that they were measured on.
 */
export function tuneForShortRun(): void {
  // Once all is written, this spares taking the heap apart.
  process.once('beforeExit', () => process.exit())
  // Bytecode that is saved under other flags than a start has would be refused.
  if (!process.version.startsWith('v20.') || process.env.SKILLWRIGHT_SAVE_BYTECODE) return
  setFlagsFromString('--no-turbo-inlining --no-regexp-tier-up --no-parallel-scavenge')
}
