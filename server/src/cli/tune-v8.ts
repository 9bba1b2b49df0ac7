import { setFlagsFromString } from 'node:v8'

/**
 * V8's defaults suit a program that runs for hours. In a run of half a second, its optimiser and its small first heap
 * cost more than they give. Flags differ between releases, so they are set only on the one that they were measured on.
 */
export function tuneForShortRun(): void {
  if (!process.version.startsWith('v20.')) return
  setFlagsFromString('--no-turbo-inlining --no-regexp-tier-up --no-parallel-scavenge --semi-space-growth-factor=8')
}
