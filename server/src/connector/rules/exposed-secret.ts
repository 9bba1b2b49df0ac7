import { findSecrets } from '../../core/secrets'
import { pathLabel, valueAt } from '../../json/json-file'
import { credentialsIn, overlookedSecretsIn } from '../credentials'
import { textAt } from '../connector'
import { wordsOf } from '../command-line'
import { credentialFixes } from '../secret-fixes'
import { describeCredential } from './embedded-credential'
import { type ConnectorRule, LOCAL, atValue, exampleOf } from './subject'

const messageOn = (what: string): string =>
  `Open-Science will not notice ${what} here, and everyone who gets this template can use it. Remove the secret, name it in required_secrets, and revoke it if it was shared.`

export const exposedSecret: ConnectorRule = {
  code: 'connector/exposed-secret',
  severity: 'warning',
  blocksWriting: true,
  summary: 'A template holds a secret that the app lets through',
  why: 'Open-Science knows a credential only by the name beside it. A well-known kind of token, or a password given as NAME=value, imports and is then shared with the template. Skillwright does not export a template that holds one.',
  example: exampleOf(
    { ...LOCAL, command: 'docker', args: ['run', '-i', '-e', 'DB_PASSWORD=tr0ub4dor', 'lab-notes'] },
    {
      ...LOCAL,
      command: 'docker',
      args: ['run', '-i', '-e', 'DB_PASSWORD', 'lab-notes'],
      required_secrets: { environment: ['DB_PASSWORD'] },
    },
  ),
  *check({ value, document, faults }) {
    for (const secret of overlookedSecretsIn(value)) {
      yield {
        at: atValue(document, secret.path),
        subject: pathLabel(secret.path),
        message: messageOn(describeCredential(secret)),
        fixes: credentialFixes(document, secret, 'unsafe'),
      }
    }
    const line = { args: wordsOf(textAt(value, 'command') ?? '') }
    const [inCommand] = [...credentialsIn(line), ...overlookedSecretsIn(line)]
    if (inCommand)
      yield {
        at: atValue(document, ['command']),
        subject: 'command',
        message: messageOn(describeCredential(inCommand)),
      }

    // Whatever is refused already has its diagnostic.
    const reported = [
      ['args'],
      ...(inCommand ? [['command']] : []),
      ...[...credentialsIn(value), ...faults].map(({ path }) => path),
    ]
    const nodes = reported.flatMap((path) => (valueAt(value, path) === undefined ? [] : (document.node(path) ?? [])))
    for (const token of value === undefined ? [] : findSecrets(document.source.text)) {
      if (nodes.some(({ offset, length }) => token.start >= offset && token.start < offset + length)) continue
      yield { at: document.source.at(token), subject: token.kind, message: messageOn(token.kind) }
    }
  },
}
