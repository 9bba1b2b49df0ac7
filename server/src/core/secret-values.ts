// A password has no shape of its own. It is known by the name that it is given, and by not being a stand-in.

const SECRET_NAME = /(?:^|_)(?:key|pass|pwd|pat|credentials?)$|(?:api_?key|password|passwd|passphrase|secret|token)$/
const PUBLIC_NAME = /(?:^|_)(?:public|publishable|anon|site|sort|primary|cache|pad|eos|bos|unk)_/

/** Whether a variable or a field, such as `NCBI_API_KEY` or `clientSecret`, is named for a secret. */
export function namesSecret(name: string): boolean {
  const words = name
    .replace(/([a-z\d])([A-Z])/g, '$1_$2')
    .replace(/[^A-Za-z\d]+/g, '_')
    .toLowerCase()
  return SECRET_NAME.test(words) && !PUBLIC_NAME.test(words)
}

const REFERENCE = /^(?:\$\w+|%\w+%|op:\/\/.*)$|\$[{(]|\{\{|^[<[{].*[>\]}]$/
const FILLER = /x{3}|\*{3}|\.{3}|…|^(.)\1*$|123456|abcdef|[^ -~]/i
const STAND_IN_WORD =
  /your|example|sample|placeholder|change[-_ ]?(?:me|this|it)|replace|redacted|dummy|(?:^|[^a-z])(?:my|here|todo|tbd|fake|test|demo|insert|enter|paste|none|null|true|false|(?:api)?key|token|secret|password)(?:$|[^a-z\d])/i

/** Whether a value only marks the place of a secret: `your-key-here`, `${API_KEY}`, `<token>` or nothing at all. */
export function isStandIn(value: string): boolean {
  if (value === '' || REFERENCE.test(value)) return true
  // A long random value spells a short word or a run of letters by chance.
  if (/[a-z\d]{20}/i.test(value) && /\d/.test(value)) return /example|placeholder|your|(.)\1{7}/i.test(value)
  return FILLER.test(value) || STAND_IN_WORD.test(value)
}
