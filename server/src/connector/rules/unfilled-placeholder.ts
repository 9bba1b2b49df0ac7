import type { Fix } from '../../core/diagnostic'
import type { Finding } from '../../core/rule'
import { pathLabel } from '../../json/json-file'
import type { JsonDocument, JsonPath } from '../../syntax/json'
import { setValue } from '../../syntax/json-edits'
import { addressesIn } from '../addresses'
import type { Word } from '../command-text'
import { textAt } from '../connector'
import { type Placeholder, placeholderLabel, placeholdersIn, withDefaults } from '../placeholders'
import { secretFixes } from '../secret-fixes'
import { commandOf, describeSecret, passageAt } from '../secrets/in-template'
import { mayNameSecret } from '../secrets/likelihood'
import { type ConnectorRule, LOCAL, atValue, exampleOf } from './subject'
import { isReportedIn, unreportedSecrets } from './unreported-secrets'

const AS_WRITTEN = 'so the server will get it as it is written'

const keepSecretOut = (isLocal: boolean): string =>
  isLocal
    ? 'It stands for a secret, so do not write the value here. Name a variable that the server reads in required_secrets.environment.'
    : 'It stands for a secret, so do not write the value here. If the server takes the secret in a header, name that in required_secrets.headers.'

function isFilled({ text, suitsShell }: Placeholder, { shell }: Word): boolean {
  if (shell === 'cmd') return text.startsWith('%')
  if (shell === 'powershell' && text.startsWith('${env:')) return true
  return shell !== undefined && suitsShell && !text.startsWith('%')
}

function onPlaceholder(document: JsonDocument, path: JsonPath, word: Word, placeholder: Placeholder): Finding {
  const isSecret = mayNameSecret(placeholder.name)
  const remedy = isSecret
    ? keepSecretOut(path[0] === 'args' || path[0] === 'command')
    : 'Write the real value in its place.'
  const fixes: Fix[] =
    isSecret || placeholder.fallback === undefined
      ? []
      : [{ title: 'Use the default', safety: 'unsafe', edits: setValue(document, path, withDefaults(word.text)) }]
  return {
    at: atValue(document, path),
    subject: placeholder.name,
    message: `Open-Science does not fill in ${placeholderLabel(placeholder)}, ${AS_WRITTEN}. ${remedy}`,
    fixes,
  }
}

export const unfilledPlaceholder: ConnectorRule = {
  code: 'connector/unfilled-placeholder',
  severity: 'warning',
  summary: 'A command, argument or URL holds a placeholder that nothing fills in',
  why: 'MCP clients replace placeholders such as ${workspaceFolder} and ${API_KEY}, and a shell replaces $HOME. Open-Science starts a program without a shell and replaces nothing. The template imports, and the server gets the placeholder itself.',
  example: exampleOf({ ...LOCAL, args: ['--root', '${NOTES_FOLDER:-notes}'] }, { ...LOCAL, args: ['--root', 'notes'] }),
  *check(connector) {
    const { value, document } = connector
    const isReported = isReportedIn(connector)
    const secrets = unreportedSecrets(connector)
    for (const secret of secrets.filter(({ likelihood }) => likelihood === 'placeholder')) {
      yield {
        at: atValue(document, secret.path),
        subject: pathLabel(secret.path),
        message: `Open-Science does not fill in ${describeSecret(secret)}, ${AS_WRITTEN}. ${keepSecretOut(secret.path[0] !== 'url')}`,
        fixes: secretFixes(document, secret),
      }
    }
    const addresses = addressesIn(value).flatMap(({ path, fault }) => (fault ? [] : passageAt(value, path)))
    for (const { command, paths } of [
      ...(textAt(value, 'transport') === 'stdio' ? [commandOf(value)] : []),
      ...addresses,
    ]) {
      for (const word of command.words) {
        const path = paths[word.index] ?? []
        if (isReported(path) || secrets.some((secret) => pathLabel(secret.path) === pathLabel(path))) continue
        const unfilled = placeholdersIn(word.text).filter((placeholder) => !isFilled(placeholder, word))
        const placeholder = unfilled.find(({ name }) => mayNameSecret(name)) ?? unfilled[0]
        if (placeholder) yield onPlaceholder(document, path, word, placeholder)
      }
    }
  },
}
