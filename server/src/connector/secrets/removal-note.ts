import { listOf, quote } from '../../core/phrases'
import { isContainer } from '../command-text'
import { holdsValue } from './find'
import { type TemplateSecret, describeSecret } from './in-template'
import type { Removal } from './removal'

/** What an import did with a secret, and what is left for a person to do. */
export function describeRemoval(secret: TemplateSecret, { request, isEquivalent, barrier }: Removal): string {
  const isGuess = secret.likelihood === 'likely'
  const flag = isEquivalent ? undefined : flagBefore(secret)
  const sentences = [
    `Left out ${holdsValue(secret) ? '' : 'a placeholder for '}${describeSecret(secret)}${isGuess ? ', which looks like a secret' : ''}.`,
    request && `Each user is asked for ${listOf(request.names)} instead.`,
    request && !isEquivalent && adviceOn(secret, request),
    request && barrier && `${quote(barrier)} will not pass it on to the server: ${remedyFor(barrier, request.names)}.`,
    flag && `If it was the value of ${quote(flag)}, remove that too.`,
    isGuess && 'If it is not a secret, put it back.',
  ]
  return sentences.filter(Boolean).join(' ')
}

/** What to do where the server may never get the value that each user enters. */
function adviceOn({ form, cut, passage }: TemplateSecret, { list, names }: NonNullable<Removal['request']>): string {
  if (form === 'login' && passage.command.readBefore(/\bgit\+https?:\/\/$/i, cut.start))
    return `Git does not read that variable, so take ${listOf(names)} out of required_secrets. If the repository is private, each user must sign in to it with Git on their own computer.`
  return `Check that the server reads it from ${list === 'headers' ? 'that header' : 'the environment'}, and under that name.`
}

/** A flag stays where it may take no value, as `--read-only` does. */
function flagBefore({ form, value, passage: { command } }: TemplateSecret): string | undefined {
  const { index, start } = command.wordAt(value.start)
  const before = command.words[index - 1]?.text ?? ''
  return form === 'word' && start === value.start && /^--?[a-z][a-z-]*$/i.test(before) ? before : undefined
}

function remedyFor(barrier: string, names: string[]): string {
  if (isContainer(barrier)) return `add ${listOf(names.map((name) => `"-e ${name}"`))} before the image`
  return barrier === 'wsl' ? 'each user has to list it in WSLENV' : 'set it where the server runs'
}
