import { valueAt } from '../../json/json-file'
import { isMap } from '../../syntax/yaml-block'
import type { Parameter, ProbedTool } from './result'
import type { Redact } from './secrets'

const MAX_NAME_LENGTH = 64
const MAX_TYPE_DEPTH = 4
const MAX_REFERENCES = 8
/** References can make a small schema describe an enormous type. */
const MAX_UNION_MEMBERS = 12

type Schema = Record<string, unknown>

/** Reads whatever a server lists as a tool, however it is misshapen. */
export function describeTool(tool: unknown, redact: Redact): ProbedTool {
  const textOf = (value: unknown): string => (typeof value === 'string' ? redact(value).trim() : '')
  const { name, description, inputSchema } = isMap(tool) ? tool : ({} as Schema)
  const { properties, required } = resolved(inputSchema, inputSchema)
  const parameters = Object.entries(isMap(properties) ? properties : {}).map(([key, schema]): Parameter => ({
    name: redact(key),
    type: redact(typeOf(schema, inputSchema, MAX_TYPE_DEPTH)),
    required: Array.isArray(required) && required.includes(key),
    description: textOf(resolved(schema, inputSchema).description),
  }))
  const fault = faultOf(name, inputSchema)
  return { name: textOf(name), description: textOf(description), parameters, ...(fault && { fault }) }
}

function faultOf(name: unknown, inputSchema: unknown): string | undefined {
  if (typeof name !== 'string' || name === '') return 'it has no name'
  const faults = [
    name.length > MAX_NAME_LENGTH && `its name has ${name.length} characters, and the limit is ${MAX_NAME_LENGTH}`,
    valueAt(inputSchema, ['type']) !== 'object' && 'its input schema does not have "type": "object" at the top',
  ]
  return faults.filter(Boolean).join(', and ') || undefined
}

/** Follows `$ref` within `root`. Pydantic writes one for every model and choice, and used to wrap it in `allOf`. */
function resolved(schema: unknown, root: unknown, hops = MAX_REFERENCES): Schema {
  if (!isMap(schema)) return {}
  const { $ref, allOf, ...own } = schema
  if (hops === 0) return own
  if (Array.isArray(allOf) && allOf.length === 1) return { ...resolved(allOf[0], root, hops - 1), ...own }
  if (typeof $ref !== 'string' || !/^#(\/|$)/.test($ref)) return own
  const steps = $ref.split('/').slice(1)
  const target = valueAt(
    root,
    steps.map((step) => step.replaceAll('~1', '/').replaceAll('~0', '~')),
  )
  return { ...resolved(target, root, hops - 1), ...own }
}

/** `string`, `number[]` or `"fast" | "exact"`. */
function typeOf(schema: unknown, root: unknown, depth: number): string {
  const own = resolved(schema, root)
  const { type, enum: choices, anyOf, oneOf, items } = own
  const union = anyOf ?? oneOf
  if (Array.isArray(choices)) return choices.map((choice) => JSON.stringify(choice)).join(' | ')
  if ('const' in own) return JSON.stringify(own.const)
  if (depth > 0 && Array.isArray(union)) {
    const members = union.slice(0, MAX_UNION_MEMBERS).map((member) => typeOf(member, root, depth - 1))
    return [...new Set(members), ...(union.length > MAX_UNION_MEMBERS ? ['…'] : [])].join(' | ')
  }
  if (depth > 0 && type === 'array') return `${typeOf(items, root, depth - 1).replace(/^.* \| .*$/, '($&)')}[]`
  const names = [type].flat().filter((name) => typeof name === 'string')
  return names.join(' | ') || (isMap(own.properties) ? 'object' : 'any')
}
