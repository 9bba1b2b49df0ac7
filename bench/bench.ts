import { resolve } from 'node:path'

export const PROGRAM = resolve('dist/skillwright.js')

/** One line of the table. */
export interface Row {
  work: string
  result: string
  goal: string
  /** Undefined where something that the goal needs was not measured. */
  met: boolean | undefined
}

export interface Bench {
  /** A temporary folder, removed at the end. */
  scratch: string
  runs: number
  /** Says what could not be measured as intended. */
  note: (text: string) => void
}

/** False if any goal is missed, and otherwise undefined if any was not measured. */
export const allMet = (...goals: (boolean | undefined)[]): boolean | undefined =>
  goals.includes(false) ? false : goals.includes(undefined) ? undefined : true

export const atMost = (value: number | undefined, limit: number): boolean | undefined =>
  value === undefined ? undefined : value <= limit

export function percentile(values: readonly number[], share: number): number {
  const sorted = values.toSorted((a, b) => a - b)
  return sorted[Math.max(Math.ceil(sorted.length * share) - 1, 0)] ?? NaN
}

export const median = (values: readonly number[]): number => percentile(values, 0.5)
