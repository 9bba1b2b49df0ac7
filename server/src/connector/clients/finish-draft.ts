import type { BuiltIns } from '../../core/built-ins'
import { automaticFix, isError } from '../../core/diagnostic'
import { Refusal } from '../../core/errors'
import { EMPTY_CATALOG } from '../../core/package'
import { applyEdits } from '../../core/source-text'
import { MemoryFile } from '../../files/tree-file'
import { readConnector } from '../connector'
import { checkConnector } from '../load-connector'
import { commandLine } from '../rules/command-line'
import { embeddedCredential } from '../rules/embedded-credential'
import { exposedSecret } from '../rules/exposed-secret'
import { redirectInvalid } from '../rules/redirect-invalid'
import { type Template, templateText } from '../template'
import type { Note } from './clients'

const MENDED = new Map([
  [commandLine.code, 'Its command line was split into "command" and "args".'],
  [redirectInvalid.code, 'Its OAuth redirect was moved to http://127.0.0.1, which has to be registered too.'],
  [
    embeddedCredential.code,
    'A credential was taken out of its arguments or URL. Check that the server reads the secret that "required_secrets" names in its place.',
  ],
  [exposedSecret.code, 'A secret was taken out of its arguments. Check that the server reads it from the environment.'],
])

/** Each fix takes an argument or a field away, and a template has fewer than this. */
const MAX_FIXES = 140

/** The text of a template that imports and holds no secret, made by the editor's own fixes. Throws a `Refusal`. */
export function finishDraft(draft: Template, builtIns: BuiltIns): { text: string; notes: Note[] } {
  const messages = new Set<string>()
  let text = templateText(draft)
  for (let count = 0; ; count++) {
    const connector = readConnector(`/${draft.name}.json`, new MemoryFile(text))
    const { diagnostics } = checkConnector(connector, { targets: [], builtIns, catalog: EMPTY_CATALOG })
    const mendable = diagnostics.find((diagnostic) => MENDED.has(diagnostic.code) && automaticFix(diagnostic))
    if (mendable && count < MAX_FIXES) {
      text = applyEdits(text, automaticFix(mendable)?.edits ?? [])
      messages.add(MENDED.get(mendable.code) ?? '')
      continue
    }
    const blocking = diagnostics.find((diagnostic) => isError(diagnostic) || diagnostic.blocksWriting)
    if (blocking) throw new Refusal(blocking.message)
    if (text.includes('${'))
      messages.add("It holds a ${…} placeholder of the client's. Write the real value in its place.")
    for (const { message } of diagnostics) messages.add(message)
    return { text: templateText(connector.value as Template), notes: [...messages].map((message) => ({ message })) }
  }
}
