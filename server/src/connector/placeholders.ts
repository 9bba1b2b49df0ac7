import type { Span } from '../core/diagnostic'

/** Text that an MCP client, a shell or the reader is meant to replace. */
export interface Placeholder extends Span {
  text: string
  name: string
  /** The `default` of `${NAME:-default}`. */
  fallback?: string
  /** Whether it stands for an environment variable or a client's prompt, and not for a folder of the client's. */
  isVariable: boolean
  /** Whether a shell would fill it in as it is written. */
  suitsShell: boolean
}

const FORMS = [
  String.raw`\$\{(?:(?<source>env|input|localEnv|containerEnv|config|command|secrets)[:.](?!-))?(?<braced>[A-Za-z_][\w.-]{0,127})(?::-(?<fallback>[^{}]{0,512}))?\}`,
  String.raw`(?<![\w$\\])\$(?<bare>[A-Z][A-Z\d_]{2,127})(?![\w])`,
  String.raw`%(?<percent>[A-Z][A-Z_]{3,40})%`,
  String.raw`(?<![^\s=:/@])<(?<angled>[A-Za-z][\w -]{1,60}\w)>(?![^\s/:@.&])`,
]
const PLACEHOLDER = new RegExp(FORMS.join('|'), 'g')

/** What only VS Code, Cursor, Claude Code or Gemini CLI can fill in. */
const CLIENTS_OWN =
  /^(?:workspace[A-Z]|(?:local|container)Workspace|userHome$|pathSeparator$|extensionPath$|(?:CLAUDE|CURSOR)_(?:PLUGIN|PROJECT)_|PLUGIN_ROOT$)/

export function placeholdersIn(text: string): Placeholder[] {
  return [...text.matchAll(PLACEHOLDER)].map(({ 0: whole, index, groups = {} }) => {
    const { source, braced, bare, percent, angled, fallback } = groups
    const name = braced ?? bare ?? percent ?? angled ?? ''
    const isVariable = !angled && !CLIENTS_OWN.test(name) && source !== 'config' && source !== 'command'
    const suitsShell = isVariable && !source && /^\w+$/.test(name)
    return { start: index, end: index + whole.length, text: whole, name, fallback, isVariable, suitsShell }
  })
}

export function replacePlaceholders(text: string, fill: (placeholder: Placeholder) => string | undefined): string {
  return placeholdersIn(text).reduceRight(
    (filled, each) => filled.slice(0, each.start) + (fill(each) ?? each.text) + filled.slice(each.end),
    text,
  )
}

export const withDefaults = (text: string): string => replacePlaceholders(text, ({ fallback }) => fallback)

/** For a message. A default is left out, since it may be a secret. */
export const placeholderLabel = ({ text, name, fallback }: Placeholder): string =>
  fallback === undefined ? text : `\${${name}}`
