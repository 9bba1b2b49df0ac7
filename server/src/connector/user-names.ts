// The app refuses a URL with a user name, even one such as `git@` that is no secret.
import { parseUrl } from './addresses'

export interface WithoutUserName {
  text: string
  /** The environment variable that gives the program the same name. */
  variable?: string
  /** How the server gets the name now. It never quotes a person's name, which may be a token. */
  remedy: string
}

/** `text` is a URL, or an argument such as `--from=URL`. */
export function withoutUserName(written: string): WithoutUserName {
  const text = written.replace(/(?<=:[/\\]*)[^/\\?#]*@/, '')
  const { protocol = '', hostname, username } = parseUrl(written.replace(/^[^:=]*=/, '')) ?? {}
  if (protocol.startsWith('postgres'))
    return { text, variable: 'PGUSER', remedy: "PostgreSQL's drivers read it from the variable PGUSER instead." }
  if (!/ssh/.test(protocol))
    return {
      text,
      remedy: "If the server needs it, pass it in another way, such as a variable or the server's own settings.",
    }
  const lines = `the lines "Host ${hostname}" and "User ${username === 'git' ? 'git' : 'NAME'}" in ~/.ssh/config`
  return {
    text,
    remedy: `Without it, each user needs ${lines}. For a public repository, use its https address instead.`,
  }
}
