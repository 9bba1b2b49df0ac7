// The app tells a credential by its name alone. These are the names, with a space where a joiner may stand.

const anyOf = (terms: string): string => `(?:${terms.trim().split(/,\s*/).join('|').replaceAll(' ', '[-_]?')})`

const QUERY_KEYS = new RegExp(
  `^${anyOf(`accesstoken, apikey, apitoken, auth, authorization, authtoken, bearertoken, clientassertion, clientsecret,
  code, credential, credentials, idtoken, jwt, key, passwd, password, privatekey, refreshtoken, secret, securitytoken,
  sessiontoken, signature, token, tokenkey, xapikey`)}$`,
)

const FLAG_TERMS = anyOf(`access key, access token, api key, api token, auth key, auth token, authentication key,
  authentication token, authorization, bearer, bearer token, client secret, cookie, credential, credentials, passphrase,
  passwd, password, pat, private key, refresh token, secret, secret access key, security token, session token, token,
  tokens, user`)

const HEADER_WORDS = anyOf(`auth, authentication, authorization, bearer, cookie, credential, credentials, passphrase,
  passwd, password, pat, secret, signature, token, (?:access|api|client|private|refresh|security|session) (?:key|secret|token)`)

const FLAG_ENDING = new RegExp(`[-_]${FLAG_TERMS}(?:[-_]?(?:file|path))?$`, 'i')
const HEADER_WORD = new RegExp(`[-_]${HEADER_WORDS}[-_]`, 'i')

export const isCredentialQueryKey = (key: string): boolean =>
  QUERY_KEYS.test(key.toLowerCase().replace(/[^a-z0-9]/g, ''))

/** `flag` has its dashes, and no value. */
export const isCredentialFlag = (flag: string): boolean =>
  /^--?[a-z0-9][\w-]*$/i.test(flag) && !/\w[-_]{2}/.test(flag) && FLAG_ENDING.test(flag)

export const isCredentialHeader = (name: string): boolean => HEADER_WORD.test(`-${name}-`)

/** A flag that the app refuses although what follows it is a count, a user's name or a file's. */
export const isHarmlessFlag = (flag: string): boolean => /(tokens|user|file|path)$/i.test(flag)
