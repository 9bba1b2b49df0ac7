import type { BuiltIns } from '../../core/built-ins'
import { type Diagnostic, automaticFix } from '../../core/diagnostic'
import { blockersOf } from '../../core/gate'
import { EMPTY_CATALOG } from '../../core/package'
import { listOf } from '../../core/phrases'
import { applyEdits } from '../../core/source-text'
import { MemoryFile } from '../../files/tree-file'
import { valueAt } from '../../json/json-file'
import { withoutBridge } from '../bridge'
import { splitCommand } from '../command-line'
import { readConnector } from '../connector'
import { credentialsIn } from '../credentials'
import { checkConnector } from '../load-connector'
import { replacePlaceholders, withDefaults } from '../placeholders'
import { SCRIPT_NOT_REBASED, describePaths, rebased } from '../relative-paths'
import { redirectInvalid } from '../rules/redirect-invalid'
import { relativePath } from '../rules/relative-path'
import { commandOf } from '../secrets/in-template'
import { mayNameSecret } from '../secrets/likelihood'
import { askFor, put, removeSecrets } from '../secrets/removal'
import { describeRemoval } from '../secrets/removal-note'
import { type Template, templateText, variableNameOf } from '../template'
import { withoutUserName } from '../user-names'
import type { Note } from './clients'

export interface Surroundings {
  builtIns: BuiltIns
  /** The folder that the draft's relative paths start from, and the one that the template will be in. */
  from: string
  to: string
}

export interface Finished {
  /** It holds no secret that is known or likely, even where it has a `fault`. */
  text: string
  notes: Note[]
  /** Why the app would refuse it. */
  fault?: string
}

/** One change to a draft. It gives the draft back, and says what a person should know of the change. */
type Step = (draft: Template, say: (message: string) => void, surroundings: Surroundings) => Template

const splitCommandLine: Step = (draft, say) => {
  const { command, args } = splitCommand(draft.command?.trim() ?? '') ?? {}
  if (!args) return draft
  say('Its command line was split into "command" and "args".')
  return { ...draft, command, args: [...args, ...(draft.args ?? [])] }
}

const leaveBridge: Step = (draft, say) => {
  const { template, lostOptions = [] } = withoutBridge(draft) ?? {}
  if (template)
    say(
      'It used mcp-remote to reach a server on the web. The template connects to that server directly, and each user is asked for the values of its headers.',
    )
  if (lostOptions.length > 0) say(`A template has no place for ${listOf(lostOptions, 'or')} of mcp-remote.`)
  return template ?? draft
}

/** A shell fills in variables, so a client's placeholder in a shell line can become one that each user is asked for. */
const passVariablesToShell: Step = (draft) => {
  const environment = [...(draft.required_secrets?.environment ?? [])]
  const [, ...args] = commandOf(draft).command.words.map(({ text, shell }) =>
    replacePlaceholders(text, ({ name, isVariable, suitsShell, fallback }) => {
      if (shell !== 'posix' || !isVariable || fallback) return undefined
      const variable = suitsShell ? name : variableNameOf(name)
      const isSetThere = new RegExp(String.raw`\b${variable}=(?!["']?\$\{?(\w+:)?${name}\b)`).test(text)
      if (!isSetThere && (!suitsShell || mayNameSecret(name))) environment.push(variable)
      return suitsShell ? undefined : `\${${variable}}`
    }),
  )
  return draft.transport === 'stdio' ? { ...draft, args, required_secrets: { environment } } : draft
}

const takeOutSecrets: Step = (draft, say) => {
  const clean = structuredClone(draft)
  for (const { secret, removal } of removeSecrets(clean, ({ likelihood }) => likelihood !== 'possible'))
    say(describeRemoval(secret, removal))
  return clean
}

const takeOutUserNames: Step = (draft, say) => {
  const clean = structuredClone(draft)
  for (const { path } of credentialsIn(draft).filter(({ form }) => form === 'login')) {
    const { text, variable, remedy } = withoutUserName(String(valueAt(draft, path)))
    put(clean, path, text)
    if (variable) askFor(clean, 'environment', [variable])
    say(`Left out the user name in a URL, which Open-Science refuses. ${remedy}`)
  }
  return clean
}

const useDefaults: Step = (draft, say) => {
  const [command, ...args] = commandOf(draft).command.words.map(({ text, shell }) =>
    shell === 'posix' ? text : withDefaults(text),
  )
  const filled =
    draft.transport === 'stdio' ? { ...draft, command, args } : { ...draft, url: draft.url && withDefaults(draft.url) }
  if (templateText(filled) !== templateText(draft)) say('Each ${NAME:-default} was replaced by its default.')
  return filled
}

const rebasePaths: Step = (draft, say, { from, to }) => {
  const { template, paths, isInScript } = rebased(draft, from, to)
  const remedy = 'Open-Science may start the program in another folder, and then needs the whole path.'
  if (paths.length > 0) say(`Changed ${describePaths(paths)} to start from the template's folder. ${remedy}`)
  if (isInScript) say(`${SCRIPT_NOT_REBASED} Write the whole path, or the server will not find it.`)
  return template
}

// Secrets go twice: before defaults replace the names of their variables, and after, as a default may be a secret.
// A line such as `KEY=… node server.mjs` can be split only once its secret is gone.
const STEPS = [
  splitCommandLine,
  leaveBridge,
  passVariablesToShell,
  takeOutSecrets,
  useDefaults,
  takeOutSecrets,
  splitCommandLine,
  takeOutUserNames,
  rebasePaths,
]

/** Makes a client's server into a template that can start, or says what is left to do. */
export function finishDraft(draft: Template, surroundings: Surroundings): Finished {
  const messages = new Set<string>()
  const say = (message: string): void => void messages.add(message)
  let text = templateText(STEPS.reduce((current, step) => step(current, say, surroundings), draft))
  let diagnostics = diagnosticsOf(text, surroundings)

  const redirect = diagnostics.find(({ code }) => code === redirectInvalid.code)
  const edits = redirect && automaticFix(redirect)?.edits
  if (edits) {
    say(
      'Its OAuth redirect was changed to http://127.0.0.1, since Open-Science takes no other host. Register the new address with the authorization server.',
    )
    diagnostics = diagnosticsOf((text = applyEdits(text, edits)), surroundings)
  }
  const [blocking] = blockersOf(diagnostics, 'send')
  for (const diagnostic of diagnostics) if (diagnostic !== blocking) say(diagnostic.message)
  return { text, notes: [...messages].map((message) => ({ message })), fault: blocking?.message }
}

/** A template that is only copied keeps all but its relative paths. */
export function finishCopy(template: Template, surroundings: Surroundings): Finished {
  const notes: Note[] = []
  const text = templateText(rebasePaths(template, (message) => notes.push({ message }), surroundings))
  const warnings = diagnosticsOf(text, surroundings).filter(({ severity }) => severity === 'warning')
  return { text, notes: [...notes, ...warnings.map(({ message }) => ({ message }))] }
}

function diagnosticsOf(text: string, { builtIns }: Surroundings): Diagnostic[] {
  const connector = readConnector('/draft.json', new MemoryFile(text))
  // The step that rebases a relative path has already told of it.
  const { diagnostics } = checkConnector(connector, { targets: [], builtIns, catalog: EMPTY_CATALOG })
  return diagnostics.filter(({ code }) => code !== relativePath.code)
}
