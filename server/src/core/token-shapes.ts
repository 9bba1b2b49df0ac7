/** A kind of secret that can be told by its looks alone. `prefix` and `rest` are regular expressions. */
export interface TokenShape {
  /** With its article: "a GitHub token". */
  kind: string
  prefix: string
  rest: string
  /** Whether the prefix is rare enough to count in the middle of a word, as it stands in many binary formats. */
  anywhere?: boolean
}

// A key may be quoted, commented out or joined from several strings.
const GAP = String.raw`(?:[\s"'+,#>]|\\[rn]){1,80}`
// A header either reaches the end of its line or has no space in it, so there is only one way to match it.
const HEADER = String.raw`(?:[\w-]{1,20}: [^\r\n\\]{1,80}(?=[\r\n\\])|(?:Proc-Type|DEK-Info): [\w,-]{1,80})`
const BODY_UP_TO_END = String.raw`[A-Za-z0-9+/=\s\\"',#>]{0,13000}(?=-----END)`
const BODY_CUT_SHORT = String.raw`(?:[A-Za-z0-9+/=\s]|\\[rn]){0,13000}`

const PRIVATE_KEY: TokenShape = {
  kind: 'a private key',
  prefix: '-----BEGIN ',
  rest: `[A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----${GAP}(?:${HEADER}${GAP}){0,3}[A-Za-z0-9+/]{40}(?:${BODY_UP_TO_END}|${BODY_CUT_SHORT})`,
  anywhere: true,
}

const END = '(?![A-Za-z0-9])'

// Every repeat has a bound, so that a scan is linear and a secret fits in the overlap between two chunks.
export const TOKENS: readonly TokenShape[] = [
  { kind: 'an AWS access key', prefix: 'A[KS]IA', rest: String.raw`[A-Z0-9]{16}\b` },
  { kind: 'a GitHub token', prefix: 'gh[pousr]_', rest: '[A-Za-z0-9]{36,255}' },
  { kind: 'a GitHub token', prefix: 'gh[pousr]_', rest: `[A-Za-z0-9]{36}${END}`, anywhere: true },
  { kind: 'a GitHub token', prefix: 'github_pat_', rest: String.raw`\w{60,255}`, anywhere: true },
  { kind: 'a GitLab token', prefix: 'glpat-', rest: String.raw`[\w-]{20,255}`, anywhere: true },
  { kind: 'an Anthropic API key', prefix: 'sk-ant-', rest: String.raw`[a-z]{3,8}\d\d-[\w-]{32,255}`, anywhere: true },
  { kind: 'an OpenRouter API key', prefix: 'sk-or-v1-', rest: '[a-f0-9]{64}', anywhere: true },
  {
    kind: 'an OpenAI API key',
    prefix: 'sk-',
    rest: String.raw`(?:(?:proj|svcacct|admin)-[\w-]{40,255}|[A-Za-z0-9]{48}${END})`,
  },
  { kind: 'a Groq API key', prefix: 'gsk_', rest: `[A-Za-z0-9]{52}${END}` },
  { kind: 'a Perplexity API key', prefix: 'pplx-', rest: `[A-Za-z0-9]{48}${END}` },
  { kind: 'a Tavily API key', prefix: 'tvly-', rest: '(?:dev-|prod-)?[A-Za-z0-9]{32,255}' },
  { kind: 'a Stripe key', prefix: '[sr]k_live_', rest: '[A-Za-z0-9]{24,255}', anywhere: true },
  { kind: 'a Slack token', prefix: 'xox[abeprs]-', rest: String.raw`\d{6,20}-[A-Za-z0-9-]{16,255}`, anywhere: true },
  { kind: 'a Google API key', prefix: 'AIza', rest: String.raw`[\w-]{35}(?![\w-])` },
  { kind: 'a Google OAuth client secret', prefix: 'GOCSPX-', rest: String.raw`[\w-]{24,64}`, anywhere: true },
  { kind: 'a Hugging Face token', prefix: 'hf_', rest: `[A-Za-z0-9]{34}${END}` },
  { kind: 'an npm token', prefix: 'npm_', rest: `[A-Za-z0-9]{36}${END}` },
  { kind: 'a PyPI token', prefix: 'pypi-AgE', rest: String.raw`[\w-]{50,1000}`, anywhere: true },
]

export const SHAPES: readonly TokenShape[] = [PRIVATE_KEY, ...TOKENS]

/** Looking for the prefixes alone is several times faster than for whole tokens. */
export const ANY_PREFIX = new RegExp(SHAPES.map(({ prefix }) => prefix).join('|'), 'g')
