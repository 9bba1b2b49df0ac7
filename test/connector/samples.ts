import { templateText } from '../support/samples'

export const SECRET = 'tr0ub4dor-and-3'
export const ISSUER = 'https://auth.example'

export const local = templateText
export const remote = (changes = {}) =>
  templateText({ transport: 'streamable_http', command: undefined, url: 'https://freezer.example/mcp', ...changes })
