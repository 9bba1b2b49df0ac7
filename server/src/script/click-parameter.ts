import { lazy } from '../core/lazy'
import { type Choices, type Count, NO_VALUE, ONE_VALUE, type Parameter } from './command'
import type { PythonModule } from './python'
import type { PythonNode } from './python-node'
import { integerOf, membersOf } from './python-constants'
import { type Call, callOf, stringOf } from './python-values'

/** The options that click has ready-made, each with its usual flag and the number of its values. */
const READY_MADE = new Map<string, [string, Count | undefined]>([
  ['version_option', ['--version', NO_VALUE]],
  ['help_option', ['--help', NO_VALUE]],
  ['confirmation_option', ['--yes', NO_VALUE]],
  ['password_option', ['--password', undefined]],
])

/** What the decorator `click.<kind>(…)` declares. Undefined where the source does not show it. */
export function readDecorator(module: PythonModule, kind: string, call: Call): Parameter | undefined {
  const { keywords } = call
  const readyMade = READY_MADE.get(kind)
  const names = call.positional.slice(kind === 'version_option' ? 1 : 0).map((node) => stringOf(module, node))
  const isKnown = readyMade !== undefined || kind === 'option' || kind === 'argument'
  if (!isKnown || call.isOpen || keywords.has('cls') || !names.every((name) => name !== undefined)) return undefined

  const declared = names.length === 0 && readyMade ? [readyMade[0]] : names
  const flags = declared
    .flatMap((name) => name.split('/').map((part) => part.trim()))
    .filter((flag) => flag.startsWith('-'))
  if (kind !== 'argument' && flags.length === 0) return undefined
  const code = (keyword: string): string | undefined => {
    const node = keywords.get(keyword)
    return node && module.textOf(node)
  }
  const isSwitch = names.some((name) => name.includes('/')) || code('is_flag') === 'True' || code('count') === 'True'
  const count = readyMade ? readyMade[1] : isSwitch ? NO_VALUE : countOf(module, call)
  const isNeeded = kind === 'argument' && count?.min !== 0 && !keywords.has('default')
  const isRequired = keywords.has('required') ? code('required') === 'True' : isNeeded
  return {
    flags,
    name:
      stringOf(module, keywords.get('metavar')) ??
      (flags.find((flag) => flag.startsWith('--')) ?? declared[0] ?? '').replace(/^-+/, ''),
    count: kind === 'argument' && !isRequired && count ? { ...count, min: 0 } : count,
    choices: lazy(() => choicesOf(module, keywords.get('type'))),
    isRequired,
    help: stringOf(module, keywords.get('help')),
    preset: code('default'),
    declaration: { start: call.node.start, end: call.node.end },
  }
}

function countOf(module: PythonModule, { keywords }: Call): Count | undefined {
  if (keywords.has('flag_value') && !keywords.has('is_flag')) return NO_VALUE
  const isUnusual = ['is_flag', 'count', 'prompt_required'].some((keyword) => keywords.has(keyword))
  const type = keywords.get('type')
  if (isUnusual || (type && /^[([]|\bTuple\b/.test(module.textOf(type)))) return undefined
  if (!keywords.has('nargs')) return ONE_VALUE
  const times = integerOf(module, keywords.get('nargs'))
  return times === undefined ? undefined : times < 0 ? { min: 0, max: Infinity } : { min: times, max: times }
}

function choicesOf(module: PythonModule, type: PythonNode | undefined): Choices | undefined {
  const call = type && callOf(module, type)
  const values = call?.name === 'Choice' ? membersOf(module, call.positional[0])?.map(String) : undefined
  if (!call || !values) return undefined
  const caseSensitive = call.positional[1] ?? call.keywords.get('case_sensitive')
  const isExact = !caseSensitive || module.textOf(caseSensitive) === 'True'
  const fold = (word: string): string => (isExact ? word : word.toLowerCase())
  return { values, accepts: (word) => values.some((value) => fold(value) === fold(word)) }
}
