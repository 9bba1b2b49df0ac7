import { parse } from 'jsonc-parser'
import { quote } from '../../core/phrases'
import { valueAt } from '../../json/json-file'
import type { ProbeResult } from './result'
import type { Redact } from './secrets'

const QUOTED_LENGTH = 400

/** An HTTP response. Its body is kept only where the status is an error. */
export interface Answer {
  response: Response
  body: string
}

/** What an answer other than a 401 means. It is empty where the answer was in order. */
export function explainAnswer(
  { response: { status, headers }, body }: Answer,
  { url, isSse, redact }: { url: URL; isSse: boolean; redact: Redact },
): Partial<ProbeResult> {
  const location = redact(headers.get('location') ?? '')
  const type = headers.get('content-type') ?? ''
  if (status >= 300 && status < 400 && location && URL.canParse(location, url.href)) {
    const { origin, pathname } = new URL(location, url)
    const why =
      origin === url.origin
        ? 'in a loop, or in a way that loses the request'
        : 'which is a different site. Nothing was sent there'
    return {
      reason: 'redirected',
      message: `The server redirects to ${origin}${pathname}, ${why}.`,
      advice: 'If you trust that address, put it in "url".',
    }
  }
  if (status >= 300) {
    const words = /html/i.test(type) ? '' : redact(ownWordsIn(body)).trim()
    const said = words && `, and said ${quote(words, QUOTED_LENGTH)}`
    return {
      reason: 'http-error',
      message: `The server answered with HTTP status ${status}${said}.`,
      advice: adviceOn(status, words !== '', isSse),
    }
  }
  if (status !== 200 || /json|event-stream/i.test(type)) return {}
  return {
    reason: 'not-json-rpc',
    message: 'The address answers with a web page or a file, and not as an MCP server does (in JSON-RPC).',
    advice: 'Check the path.',
  }
}

/** The message in a JSON-RPC, OAuth or web framework error, or else all of the text. */
function ownWordsIn(body: string): string {
  const value: unknown = /^\s*\{/.test(body) ? parse(body.slice(0, 4096)) : undefined
  const places = [['error', 'message'], ['error_description'], ['message'], ['detail'], ['error']]
  return places.map((place) => valueAt(value, place)).find((words) => typeof words === 'string') ?? body
}

function adviceOn(status: number, gaveReason: boolean, isSse: boolean): string {
  const checkAddress = `Check the path, and whether the transport should be ${isSse ? 'streamable_http' : 'sse'}.`
  if (status === 404 || status === 405 || (status === 400 && (isSse || !gaveReason))) return checkAddress
  if (status === 403) return 'Check that these credentials, and your network, may use the server.'
  if (status === 407) return "Put your name and password in the proxy's address, in HTTP_PROXY."
  if (status === 429 || status >= 500) return 'Try again later, or tell those who run the server.'
  return "Compare the address and the headers with the server's documentation."
}
