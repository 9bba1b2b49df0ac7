import { formatCount, formatSize } from './phrases'

export interface Limit {
  /** Stable: scripts read it. */
  name: string
  label: string
  unit: 'bytes' | 'count'
  limit: number
}

export interface Budget extends Limit {
  used: number
}

export const spend = ({ name, label, unit, limit }: Limit, used: number): Budget => ({ name, label, unit, limit, used })

export const isExceeded = ({ used, limit }: Budget): boolean => used > limit

export const formatAmount = (unit: Limit['unit'], amount: number): string =>
  unit === 'bytes' ? formatSize(amount) : formatCount(amount)

/** "50 MiB", or "16,384". */
export const formatLimit = ({ unit, limit }: Limit): string => formatAmount(unit, limit)

/** The highest use of each budget, in order of first appearance. */
export function highestUse(budgets: Iterable<Budget>): Budget[] {
  const highest = new Map<string, Budget>()
  for (const budget of budgets) {
    if (budget.used > (highest.get(budget.name)?.used ?? -1)) highest.set(budget.name, budget)
  }
  return [...highest.values()]
}
