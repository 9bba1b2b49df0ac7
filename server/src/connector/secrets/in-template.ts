import { quote } from '../../core/phrases'
import { valueAt } from '../../json/json-file'
import type { JsonPath } from '../../syntax/json'
import { isMap } from '../../syntax/yaml-block'
import { CommandText } from '../command-text'
import { type Secret, secretsIn } from './find'

/** Strings of a template that are read together: the command with its arguments, or any other string alone. */
export interface Passage {
  command: CommandText
  /** Of each word. */
  paths: JsonPath[]
}

export interface TemplateSecret extends Secret {
  passage: Passage
  /** The string that holds its value. */
  path: JsonPath
}

const textOf = (value: unknown): string => (typeof value === 'string' ? value : '')

export function commandOf(template: unknown): Passage {
  const args = valueAt(template, ['args'])
  const paths = [['command'], ...(Array.isArray(args) ? args.map((_, index) => ['args', index]) : [])]
  return { command: new CommandText(paths.map((path) => textOf(valueAt(template, path)))), paths }
}

export const passageAt = (template: unknown, path: JsonPath): Passage => ({
  command: new CommandText([textOf(valueAt(template, path))]),
  paths: [path],
})

/** No field lies deeper than three steps. */
function stringPathsIn(value: unknown, path: JsonPath): JsonPath[] {
  if (typeof value === 'string') return [path]
  if (path.length === 3) return []
  const members = Array.isArray(value) ? [...value.entries()] : isMap(value) ? Object.entries(value) : []
  return members.flatMap(([step, member]) => stringPathsIn(member, [...path, step]))
}

/** Whatever else is wrong with the template. */
export function secretsOfTemplate(template: unknown): TemplateSecret[] {
  const others = stringPathsIn(template, []).filter(([field]) => field !== 'command' && field !== 'args')
  return [commandOf(template), ...others.map((path) => passageAt(template, path))].flatMap((passage) => {
    const [field, inner] = passage.paths[0] ?? []
    return secretsIn(passage.command, { isProse: field !== 'command' && field !== 'url' && field !== 'oauth' })
      .filter(({ form, kind }) => kind !== undefined || form !== 'word' || inner !== 'client_id')
      .map((secret) => ({
        ...secret,
        passage,
        path: passage.paths[passage.command.wordAt(secret.value.start).index] ?? [],
      }))
  })
}

/** Names a secret by its place, and never by its value. */
export function describeSecret({ form, name, kind }: Secret): string {
  if (kind) return kind
  if (form === 'login') return `the ${name === 'user' ? 'user name' : 'password'} in a URL`
  if (form === 'path') return "a part of a URL's path"
  if (form === 'user') return `the name and password after "${name}"`
  if (form === 'bearer') return 'a bearer token'
  if (form === 'word') return 'a long run of letters and digits'
  return `the value of ${form === 'query' ? 'the URL parameter ' : form === 'header' ? 'the header ' : ''}${quote(name)}`
}
