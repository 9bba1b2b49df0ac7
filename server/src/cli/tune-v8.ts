import { setFlagsFromString } from 'node:v8'

/** The releases on which the flags save a tenth of a check's CPU time or more. On Node 24 they save nothing. */
const HELPED = /^v(20|22)\./

/** V8 optimises for a program that runs for hours. In a short run, some of that work costs more than it saves. */
export function tuneForShortRun(): void {
  // V8 refuses bytecode that was saved under other flags than it starts with.
  if (!HELPED.test(process.version) || process.env.SKILLWRIGHT_SAVE_BYTECODE) return
  setFlagsFromString('--no-turbo-inlining --no-regexp-tier-up --no-parallel-scavenge')
}
