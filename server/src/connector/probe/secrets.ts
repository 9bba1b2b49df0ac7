import { listOf } from '../../core/phrases'
import { maskSecrets } from '../../core/secrets'
import { type Template, headerVariableOf, secretListOf, variableNameOf } from '../template'
import { ProbeFailure } from './result'

export type Secrets = Record<string, string>
export type Redact = (text: string) => string

export interface NeededSecret {
  /** The environment variable or header that the server reads. */
  name: string
  /** The variable to set for a probe. */
  variable: string
  /** The variable that holds it now, if any does. */
  foundIn?: string
}

export function neededSecrets(template: Template, environment: NodeJS.ProcessEnv): NeededSecret[] {
  const list = secretListOf(template.transport)
  return [...new Set(template.required_secrets?.[list])].map((name) => {
    const variable = list === 'headers' ? headerVariableOf(template, name) : name
    const candidates = list === 'headers' ? [variable, name, variableNameOf(name)] : [name]
    return { name, variable, foundIn: candidates.find((each) => Object.hasOwn(environment, each) && environment[each]) }
  })
}

/** By name: those that were `given`, and the others from the environment. */
export function gatherSecrets(template: Template, given: Secrets, environment: NodeJS.ProcessEnv): Secrets {
  const isHeader = template.transport !== 'stdio'
  const secrets = neededSecrets(template, environment).map(({ name, variable, foundIn }) => {
    const value = (Object.hasOwn(given, name) ? given[name] : foundIn && environment[foundIn]) ?? ''
    return { name, variable, value: isHeader ? value.trim() : value }
  })
  const missing = secrets.flatMap(({ variable, value }) => (value === '' ? variable : []))
  if (missing.length > 0) {
    const whole = isHeader ? ' Give the whole value of a header, with any "Bearer ".' : ''
    throw new ProbeFailure('missing-secret', `Set ${listOf(missing)} in the environment, and try again.${whole}`)
  }
  const unfit = secrets.find(({ value }) => (isHeader ? /[^\t -~\xA0-\xFF]/.test(value) : value.includes('\0')))
  if (unfit) {
    throw new ProbeFailure(
      'invalid-secret',
      `The value of ${unfit.name} holds a line break or another character that cannot be sent.`,
    )
  }
  return Object.fromEntries(secrets.map(({ name, value }) => [name, value]))
}

/** Hides each secret, also in the forms in which a server is likely to echo it. */
export function redactorOf(secrets: Secrets): Redact {
  const parts = Object.values(secrets).flatMap((value) => [
    value,
    value.trim().replace(/^(Bearer|Basic|Token)\s+/i, ''),
    ...value.split(/\r?\n/).filter((line) => line.length >= 8),
  ])
  const forms = parts.flatMap((part) => [
    part,
    JSON.stringify(part).slice(1, -1),
    encodeURIComponent(Buffer.from(part).toString()),
    Buffer.from(part).toString('base64').replace(/=+$/, ''),
  ])
  const patterns = [...new Set(forms)]
    .filter((form) => form !== '')
    .sort((a, b) => b.length - a.length)
    .map((form) => {
      const literal = form.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')
      // A value such as "on" would otherwise be cut out of every word.
      return form.length < 4 ? String.raw`(?<!\w)${literal}(?!\w)` : literal
    })
  const anySecret = new RegExp(patterns.join('|') || '(?!)', 'g')
  return (text) => maskSecrets(text.replace(anySecret, '***'))
}
