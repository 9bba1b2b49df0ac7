import { isStandIn, namesSecret } from '../../core/secret-values'
import { looksRandom } from '../../core/secrets'
import { isCredentialFlag, isCredentialHeader, isCredentialQueryKey, isHarmlessFlag } from '../credential-names'
import type { Slot } from './slots'

/**
 * `certain` has a secret's name or a token's shape. `likely` looks like a key and nothing says otherwise.
 * `possible` may as well be an identifier. `placeholder` marks the place of a secret, and holds none.
 */
export type Likelihood = 'certain' | 'likely' | 'possible' | 'placeholder'

/** `clientSecret` and `--client-secret` as `client_secret`. */
const wordsOfName = (name: string): string =>
  name
    .replace(/([a-z\d])([A-Z])/g, '$1_$2')
    .replace(/[^A-Za-z\d]+/g, '_')
    .replace(/^_|_$/g, '')
    .toLowerCase()

const ALWAYS_SECRET =
  /(?:^|_)(?:authorization|bearer|cookie|pwd|(?<!(?:high|low|band|first|second|single|two)_)pass|(?:access|account|api|auth|client|license|master|private|secret|service|subscription)_?key)$|(?:password|passwd|passphrase|passcode|secret|token)$/
const SOMETIMES_SECRET = /(?:^|_)(?:auth|authentication|creds?|sig|signature|pw|k)$|[a-z]{3}key$/
const IDENTIFIER =
  /(?:^|_)(?:id|ids|uuid|guid|ref|rev|sha\d*|hash|digest|commit|version|tag|name|model|image|public|publishable|anon|d|gist|raw|blob|tree|(?:account|app|base|bucket|database|dataset|doc|drive|folder|org|organization|page|project|sheet|site|space|subscription|team|tenant|workspace)s?)$/

/** Whether a variable, a header or a field is named for a secret, at least sometimes. */
export const mayNameSecret = (name: string): boolean =>
  namesSecret(name) || [ALWAYS_SECRET, SOMETIMES_SECRET].some((names) => names.test(wordsOfName(name)))

function surelyNamesSecret({ form, name, isPassword }: Slot): boolean {
  if (isPassword) return true
  if (form === 'path' || form === 'word' || /^--no-/.test(name)) return false
  if (form === 'header' && isCredentialHeader(name)) return true
  if (form === 'flag' && isCredentialFlag(name) && !isHarmlessFlag(name)) return true
  return form === 'user' || ALWAYS_SECRET.test(wordsOfName(name))
}

/** A reference with a default holds that default, and so is no mere placeholder. */
const REFERENCE =
  /^(?:(?:Bearer|Basic|Token) )?(?:\$\{[^}:]*(?::[^-}][^}]*|:-)?\}|\$(?:env:)?[A-Z_]+|%\w+%|<[^<>]*>|\{\{.*\}\}|\{[\w -]+\}|\[[\w -]+\])$/
const FILL_ME_IN = /your|placeholder|insert|paste|[-_ ]here|x{4}|\*{3}|\.{3}/i
const SWITCH = /^(?:true|false|none|null|yes|no|on|off|\d)$/i
const FILE = /^(?:\.{0,2}|~|[A-Za-z]:|\$\{\w+\})[\\/]|^https?:\/\//
const UUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i
const GIT_COMMIT = /^[\da-f]{40}$/

export const isPlaceholder = (value: string): boolean =>
  REFERENCE.test(value) || (isStandIn(value) && FILL_ME_IN.test(value) && !looksRandom(value))

const isFile = (value: string): boolean =>
  /\.(?:json|pem|key|p12|crt|txt|env|ya?ml|toml|m?js|py|sh|zip|gz|whl)$/i.test(value) ||
  (FILE.test(value) && (value.includes(':') || !looksRandom(value)))

/** Not a word or a number, as a setting's value would be. */
export const isMixed = (value: string): boolean =>
  value.length >= 8 &&
  !/\s/.test(value) &&
  (looksRandom(value) || /[a-z].*\d.*[a-z]|\d.*[a-z].*\d|[a-z]\d{3}|\w[!#%^*]/i.test(value.slice(0, 200)))

/** What the value alone suggests. */
function byLooks({ form, name }: Slot, value: string): Likelihood | undefined {
  if (value.length < 20 || IDENTIFIER.test(wordsOfName(name)) || GIT_COMMIT.test(value)) return undefined
  // The value of `--env=NAME=value` is judged under its own name.
  if (form === 'flag' && /^[A-Za-z_]\w*=[^=]/.test(value)) return undefined
  if (UUID.test(value)) return form === 'path' ? 'possible' : undefined
  if (!/^[\w.+/=%~-]+$/.test(value) || !/\d/.test(value) || !looksRandom(value) || isFile(value)) return undefined
  if (/\/[a-z_-]{3,}\/|^[a-z.-]{3,}\/|\.[a-z]{2,4}$/.test(value)) return undefined
  const hasBothCases = /[a-z]/.test(value) && /[A-Z]/.test(value)
  return hasBothCases || (form === 'path' && /[\da-f]{32}/.test(value)) ? 'likely' : 'possible'
}

/** `-p` also gives a port or a package, and starts flags such as `-profile`. */
function afterDashP({ isApart }: Slot, value: string, followsLogin: boolean): Likelihood | undefined {
  if (isApart) return followsLogin && !/^[\d:.]+(\/\w+)?$|^[@$]/.test(value) ? 'likely' : undefined
  if (followsLogin) return /^(ort|ath|rotocol|rofile|roject)$/.test(value) ? undefined : 'certain'
  return value.length >= 6 && /[^a-z_./:-]/i.test(value) ? 'likely' : undefined
}

/** `followsLogin` says that the command has named a user or a database client before this value. */
export function likelihoodOf(slot: Slot, value: string, followsLogin: boolean): Likelihood | undefined {
  const { form, name } = slot
  const isRefused = form === 'query' && isCredentialQueryKey(name)
  const isSure = isRefused || surelyNamesSecret(slot)
  const isNamed = isSure || (form !== 'word' && mayNameSecret(name))
  if (value === '') return isSure && (form === 'flag' || form === 'query') ? 'placeholder' : undefined
  if (isPlaceholder(value)) return isNamed && form !== 'path' ? 'placeholder' : undefined
  if (isRefused || form === 'user' || (form === 'login' && isSure)) return 'certain'
  // A password may end as a file's name does.
  if (isSure && (slot.isPassword || /password$/i.test(name)) && /^[^\\/]+\.\w+$/.test(value)) return 'certain'
  if (SWITCH.test(value) || isFile(value) || (/token$/i.test(name) && /^\d{1,6}$/.test(value))) return undefined
  if (isSure) return 'certain'
  if (form === 'flag' && name === '-p') return afterDashP(slot, value, followsLogin)
  if (isNamed && (isMixed(value) || UUID.test(value)))
    return looksRandom(value) || UUID.test(value) ? 'certain' : 'likely'
  // A variable loses nothing by being asked for, so an import need not keep a doubtful one.
  if (isNamed && form !== 'path' && namesSecret(name) && /^(?:[^_.\s-]{8,}|[a-z]{5,}\d+)$/i.test(value))
    return form === 'variable' ? 'likely' : 'possible'
  // A word that follows a flag is judged as a word of its own, since the flag may take no value.
  return slot.isApart ? undefined : byLooks(slot, value)
}
