import { pathLabel } from '../../json/json-file'
import { secretFixes } from '../secret-fixes'
import { describeSecret } from '../secrets/in-template'
import { type ConnectorRule, LOCAL, atValue, exampleOf } from './subject'
import { unreportedSecrets } from './unreported-secrets'

export const exposedSecret: ConnectorRule = {
  code: 'connector/exposed-secret',
  severity: 'warning',
  blocksWriting: true,
  summary: 'A template holds a secret that the app lets through',
  why: 'Open-Science recognises a secret only by the name beside it, such as --api-key. It misses a token that stands alone, and a password in a variable, a connection string, a JSON argument or a shell line. The template imports, and everyone who gets it gets the secret too. Skillwright does not export a template that holds one.',
  example: exampleOf(
    { ...LOCAL, command: 'docker', args: ['run', '-i', '-e', 'DB_PASSWORD=tr0ub4dor', 'lab-notes'] },
    {
      ...LOCAL,
      command: 'docker',
      args: ['run', '-i', '-e', 'DB_PASSWORD', 'lab-notes'],
      required_secrets: { environment: ['DB_PASSWORD'] },
    },
  ),
  *check(connector) {
    const { document } = connector
    for (const secret of unreportedSecrets(connector)) {
      if (secret.likelihood !== 'certain') continue
      const isInCommand = secret.path[0] === 'args' || secret.path[0] === 'command'
      yield {
        at: atValue(document, secret.path),
        subject: (isInCommand ? undefined : secret.kind) ?? pathLabel(secret.path),
        message: `Open-Science will not notice ${describeSecret(secret)} here, and everyone who gets this template can use it. Remove the secret, name it in required_secrets, and revoke it if it was shared.`,
        fixes: secretFixes(document, secret),
      }
    }
  },
}
