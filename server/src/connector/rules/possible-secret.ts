import { capitalize } from '../../core/phrases'
import { pathLabel } from '../../json/json-file'
import { secretFixes } from '../secret-fixes'
import { describeSecret } from '../secrets/in-template'
import { type ConnectorRule, REMOTE, atValue, exampleOf } from './subject'
import { unreportedSecrets } from './unreported-secrets'

export const possibleSecret: ConnectorRule = {
  code: 'connector/possible-secret',
  severity: 'warning',
  summary: 'A value in a template may be a secret',
  why: 'Some services put a key in the address, or take it as a plain argument. Nothing there says whether it is a key or only an identifier, so only you can tell. The template can still be exported.',
  example: exampleOf(
    { ...REMOTE, url: 'https://notes.example/Vq3Zt8Lw1Rk6Bn4Xd9Hs2Mf7/mcp' },
    { ...REMOTE, required_secrets: { headers: ['Authorization'] } },
  ),
  *check(connector) {
    for (const secret of unreportedSecrets(connector)) {
      if (secret.likelihood !== 'likely' && secret.likelihood !== 'possible') continue
      yield {
        at: atValue(connector.document, secret.path),
        subject: pathLabel(secret.path),
        message: `${capitalize(describeSecret(secret))} may be a secret. If it is, everyone who gets this template can use it: remove it, and name it in required_secrets.`,
        fixes: secretFixes(connector.document, secret, secret.likelihood === 'likely' ? 'unsafe' : 'manual'),
      }
    }
  },
}
