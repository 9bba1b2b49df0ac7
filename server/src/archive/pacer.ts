import { setImmediate } from 'node:timers/promises'
import type { TaskControl } from '../core/task'

const TURN_MILLISECONDS = 40

/** Lets a long run of synchronous steps report its progress and hear that it is cancelled. */
export class Pacer {
  #nextTurn = Date.now() + TURN_MILLISECONDS

  constructor(private readonly control: TaskControl) {}

  get isDue(): boolean {
    return Date.now() >= this.#nextTurn
  }

  /** Runs work that yields after each of its `total` steps. */
  async run<Result>(label: string, total: number, work: Generator<unknown, Result>): Promise<Result> {
    for (let done = 0; ; done++) {
      if (this.isDue) await this.turn(label, done, total)
      const step = work.next()
      if (step.done) return step.value
    }
  }

  async turn(label: string, done: number, total: number): Promise<void> {
    this.control.onProgress?.({ label, done, total })
    await setImmediate()
    this.control.signal?.throwIfAborted()
    this.#nextTurn = Date.now() + TURN_MILLISECONDS
  }
}
