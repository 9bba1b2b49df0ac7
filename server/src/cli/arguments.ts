import { existsSync } from 'node:fs'
import { isTarget } from '../core/target'

const LIST_OPTIONS = ['--target', '--rule']

/** In `check --target codex skills/`, the list of hosts ends where a path begins. */
export function endListsAtPaths(args: readonly string[]): string[] {
  let list: string | undefined
  return args.flatMap((arg, index) => {
    const isFirstValue = list !== undefined && args[index - 1] === list
    if (arg.startsWith('-') || (!isFirstValue && list && !isTarget(arg) && existsSync(arg))) list = undefined
    if (list) return `${list}=${arg}`
    const hasValue = args[index + 1]?.startsWith('-') === false
    if (!LIST_OPTIONS.includes(arg) || !hasValue) return arg
    list = arg
    return []
  })
}
