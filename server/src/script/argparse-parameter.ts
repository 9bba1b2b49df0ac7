import { lazy } from '../core/lazy'
import { type Choices, type Count, NO_VALUE, ONE_VALUE, type Parameter } from './command'
import type { PythonModule } from './python'
import { integerOf, membersOf } from './python-constants'
import { type Call, stringOf } from './python-values'

const WITHOUT_VALUE = /^(?:store_(?:true|false|const)|append_const|count|help|version)$/
const WITH_VALUE = /^(?:store|append|extend)$/
const COUNTS: Record<string, Count> = {
  '?': { min: 0, max: 1 },
  '*': { min: 0, max: Infinity },
  '+': { min: 1, max: Infinity },
}

/** What a call of `add_argument` declares. Undefined where it may take flags that the source does not show. */
export function readArgument(module: PythonModule, call: Call): Parameter | undefined {
  const { keywords } = call
  const names = call.positional.map((node) => stringOf(module, node))
  if (call.isOpen || !names.every((name) => name !== undefined)) return undefined
  const text = (keyword: string): string | undefined => stringOf(module, keywords.get(keyword))
  const code = (keyword: string): string | undefined => {
    const node = keywords.get(keyword)
    return node && module.textOf(node)
  }

  const action = keywords.has('action') ? (text('action') ?? '') : 'store'
  const isSwitch = /\bBooleanOptionalAction$/.test(code('action') ?? '')
  const times = integerOf(module, keywords.get('nargs'))
  const nargs = times === undefined ? COUNTS[text('nargs') ?? ''] : { min: times, max: times }
  const values = keywords.has('nargs') ? nargs : ONE_VALUE
  const count = isSwitch || WITHOUT_VALUE.test(action) ? NO_VALUE : WITH_VALUE.test(action) ? values : undefined
  // An action of the script's own can add flags, and `REMAINDER` takes any.
  if (!count) return undefined

  const flags = names.filter((name) => name.startsWith('-'))
  const longFlags = flags.filter((flag) => flag.startsWith('--'))
  const name = text('metavar') ?? (longFlags[0] ?? names[0] ?? text('dest') ?? '').replace(/^-+/, '')
  const preset = code('default')
  return {
    flags: isSwitch ? [...flags, ...longFlags.map((flag) => `--no-${flag.slice(2)}`)] : flags,
    name,
    count,
    choices: lazy(() => choicesOf(membersOf(module, keywords.get('choices')), code('type'))),
    isRequired: flags.length === 0 ? count.min > 0 : code('required') === 'True',
    help: text('help')
      ?.replaceAll('%(default)s', () => text('default') ?? preset ?? 'None')
      .replaceAll('%%', '%'),
    preset,
    declaration: { start: call.node.start, end: call.node.end },
  }
}

/** argparse converts a word by its `type` before it looks among the choices. */
function choicesOf(members: (string | number)[] | undefined, type = 'str'): Choices | undefined {
  if (!members) return undefined
  const values = members.map(String)
  const convert = CONVERSIONS.get(type)
  return { values, accepts: (word) => !convert || values.includes(convert(word)) }
}

const CONVERSIONS = new Map<string, (word: string) => string>([
  ['str', (word) => word],
  ['str.lower', (word) => word.toLowerCase()],
  ['str.upper', (word) => word.toUpperCase()],
  ['int', (word) => String(Number(word.replaceAll('_', '')))],
])
