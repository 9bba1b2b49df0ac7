import { availableParallelism } from 'node:os'
import { setFlagsFromString } from 'node:v8'
import { type Assignment, takeShare } from '../workspace/second-thread'

/** The second thread of a large `check`. V8's flags hold for both threads, and would slow this one's start if set sooner. */
export function runThread(assignment: Assignment): void {
  if (process.versions.node.startsWith('20.') && availableParallelism() < 4) {
    // This V8 optimizes so eagerly that its compiler takes a core. It now waits until a function has run 8 times as long.
    setFlagsFromString('--interrupt-budget=1000000')
    // Two heaps that grow freely exceed the goals for memory in docs/performance.md.
    setFlagsFromString('--semi-space-growth-factor=1 --heap-growing-percent=50')
  }
  takeShare(assignment)
}
