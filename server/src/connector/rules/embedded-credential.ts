import type { Fix } from '../../core/diagnostic'
import { quote } from '../../core/phrases'
import { pathLabel, valueAt } from '../../json/json-file'
import type { JsonDocument } from '../../syntax/json'
import { setValue } from '../../syntax/json-edits'
import { REFUSED } from '../advice'
import { withoutBridge } from '../bridge'
import { type Credential, credentialsIn, isPartOf } from '../credentials'
import { listSecrets, removeArguments, secretFixes } from '../secret-fixes'
import { secretsOfTemplate } from '../secrets/in-template'
import { removalOf } from '../secrets/removal'
import { type Template, templateText } from '../template'
import { withoutUserName } from '../user-names'
import { type ConnectorRule, LOCAL, atValue, exampleOf } from './subject'

function describe({ form, name }: Credential): string {
  if (form === 'login') return `the ${name} in a URL`
  if (form === 'query') return `the URL parameter ${quote(name)}`
  if (form === 'user') return `the login after "${name}"`
  return form === 'token' ? name : `the ${form} ${quote(name)}`
}

/** For what the app refuses although it holds no secret. The server may need it, so only the author can decide. */
function harmlessFixes(document: JsonDocument, { form, name, path, following = 0 }: Credential): Fix[] {
  const index = Number(path[1])
  const text = String(valueAt(document.value, path))
  if (form === 'login') {
    const { text: rest, variable } = withoutUserName(text)
    const listing = (variable && listSecrets(document, 'environment', [variable])) || []
    return [{ title: `Remove the ${name}`, safety: 'manual', edits: [...setValue(document, path, rest), ...listing] }]
  }
  if ((form !== 'flag' && form !== 'user') || /\s/.test(text.trim())) return []
  return [{ title: `Remove ${name}`, safety: 'manual', edits: removeArguments(document, index, index + following) }]
}

const harmlessRemedy = (document: JsonDocument, { form, path }: Credential): string =>
  form === 'login'
    ? `Remove it. ${withoutUserName(String(valueAt(document.value, path))).remedy}`
    : "If this is not a secret, pass it in another way, such as a variable or the server's own settings."

function bridgeFixes({ source }: JsonDocument, template: Template): Fix[] | undefined {
  const direct = withoutBridge(template)
  if (!direct) return undefined
  const text = templateText(direct.template).replaceAll('\n', source.eol)
  const edits = [source.replace({ start: 0, end: source.text.length }, text)]
  return [{ title: 'Connect without mcp-remote, and ask for its headers', safety: 'unsafe', edits }]
}

export const embeddedCredential: ConnectorRule = {
  code: 'connector/embedded-credential',
  severity: 'error',
  summary: 'An argument or URL holds what the app takes for a credential',
  why: 'A template is shared, so Open-Science refuses one with a credential in it. It looks at names and not at values: --api-key is refused even before a placeholder, and so are --max-tokens and --db-user. List a secret in "required_secrets", and check that the server reads it from that variable or header.',
  example: exampleOf(
    { ...LOCAL, args: ['--api-key', '${NOTES_KEY}'] },
    { ...LOCAL, required_secrets: { environment: ['NOTES_KEY'] } },
  ),
  *check({ value, document, isValid }) {
    const credentials = credentialsIn(value)
    const secrets = credentials.length > 0 ? secretsOfTemplate(value) : []
    for (const credential of credentials) {
      const secret = secrets.find(({ path, likelihood }) => likelihood !== 'possible' && isPartOf(credential, path))
      const list = secret && removalOf(secret, value).request?.list
      const byName =
        credential.form === 'flag' || credential.form === 'query'
          ? ' It looks only at the name, and not at the value.'
          : ''
      const remedy = !secret
        ? harmlessRemedy(document, credential)
        : list
          ? `Remove it, and name the secret in required_secrets.${list}.`
          : 'Remove it.'
      yield {
        at: atValue(document, credential.path),
        subject: credential.form === 'flag' ? credential.name : pathLabel(credential.path),
        message: `${REFUSED}: it takes ${describe(credential)} for a credential.${byName} ${remedy}`,
        fixes:
          (isValid ? bridgeFixes(document, value as Template) : undefined) ??
          (secret ? secretFixes(document, secret) : harmlessFixes(document, credential)),
      }
    }
  },
}
