import { quote } from '../../core/phrases'
import { pathLabel } from '../../json/json-file'
import { REFUSED } from '../advice'
import { isCredentialFlag, isHarmlessFlag } from '../credential-names'
import { type Credential, credentialsIn, standInFor } from '../credentials'
import { credentialFixes } from '../secret-fixes'
import { type ConnectorRule, LOCAL, atValue, exampleOf } from './subject'

export function describeCredential({ form, name }: Credential): string {
  if (form === 'login') return `the ${name} in a URL`
  if (form === 'query') return `the URL parameter ${quote(name)}`
  if (form === 'user') return `the name and password after "${name}"`
  if (form === 'token') return name
  return `the ${form === 'assignment' ? 'variable' : form} ${quote(name)}`
}

const isHarmless = ({ form, name }: Credential): boolean =>
  form === 'flag' && (isHarmlessFlag(name) || !isCredentialFlag(name))

export const embeddedCredential: ConnectorRule = {
  code: 'connector/embedded-credential',
  severity: 'error',
  summary: 'An argument or URL holds what the app takes for a credential',
  why: 'A template is shared, so Open-Science refuses one with a credential in it. It goes by names and not by values: --api-key is refused even before a placeholder, and so are --max-tokens and --db-user. List a secret in "required_secrets", and check that the server reads it from that variable or header.',
  example: exampleOf(
    { ...LOCAL, args: ['--api-key', '${NOTES_KEY}'] },
    { ...LOCAL, required_secrets: { environment: ['NOTES_KEY'] } },
  ),
  *check({ value, document }) {
    for (const credential of credentialsIn(value)) {
      const list = standInFor(credential, value)?.list
      const byName =
        credential.form === 'flag' || credential.form === 'query' ? ' It goes by the name, whatever the value.' : ''
      const remedy = isHarmless(credential)
        ? "If this is no secret, pass it by another flag or in the server's own settings."
        : list
          ? `Remove it, and name the secret in required_secrets.${list}.`
          : 'Remove it.'
      yield {
        at: atValue(document, credential.path),
        subject: credential.form === 'flag' ? credential.name : pathLabel(credential.path),
        message: `${REFUSED}: it takes ${describeCredential(credential)} for a credential.${byName} ${remedy}`,
        fixes: credentialFixes(document, credential, isHarmless(credential) ? 'manual' : 'unsafe'),
      }
    }
  },
}
