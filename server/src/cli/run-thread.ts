import { availableParallelism } from 'node:os'
import { dirname, join } from 'node:path'
import { setFlagsFromString } from 'node:v8'
import { type Assignment, takeShare } from '../workspace/second-thread'

/** V8 optimizes code in the background, and so keeps a further core busy for each thread. */
const hasCoresForTwo = (): boolean => availableParallelism() >= 4

/** On Node 20 two cores will do, if that work is put off. On later ones only turning it off helps, and that slows the search of data files. */
const needsFlags = (): boolean =>
  !hasCoresForTwo() && availableParallelism() >= 2 && process.versions.node.startsWith('20.')

/** The file for a second thread to run, on a machine where one saves time. */
export const threadProgram = (): string | undefined =>
  hasCoresForTwo() || needsFlags() ? join(dirname(__filename), 'skillwright.js') : undefined

/** The second thread of a large `check`. V8's flags hold for both threads, and would slow this one's start if set sooner. */
export function runThread(assignment: Assignment): void {
  // The first makes a function run 8 times as long before it is optimized. The second keeps the two heaps small.
  if (needsFlags()) setFlagsFromString('--interrupt-budget=1000000 --optimize-for-size')
  takeShare(assignment)
}
