import { EnvHttpProxyAgent, fetch as undiciFetch } from 'undici'
import { codeOf, messageOf } from '../../core/errors'
import { isLoopback, parseUrl } from '../addresses'
import { ProbeFailure, type ProbeResult } from './result'
import type { Redact, Secrets } from './secrets'

type Environment = NodeJS.ProcessEnv

/** How Node, Python, uv, npm, Git and curl are told of a proxy, and of an institution's own certificates. */
const NETWORK_SETTING =
  /^((https?|all|no)_proxy|node_(extra_ca_certs|use_system_ca|use_env_proxy)|ssl_cert_(file|dir)|(requests|curl)_ca_bundle|uv_(native_tls|system_certs)|pip_cert|git_ssl_cainfo|npm_config_(cafile|(https_|no)?proxy))$/i

export const networkSettingsIn = (environment: Environment): Record<string, string> =>
  Object.fromEntries(
    Object.entries(environment).flatMap(([name, value]) =>
      value && NETWORK_SETTING.test(name) ? [[name, value]] : [],
    ),
  )

/** A proxy's address may hold a password, which a server that fails is likely to print. */
export const proxyPasswordsIn = (environment: Environment): Secrets =>
  Object.fromEntries(
    Object.entries(networkSettingsIn(environment)).map(([name, value]) => [
      `${name} password`,
      /:([^:/]*)@[^@]*$/.exec(value)?.[1] ?? '',
    ]),
  )

const CAUSES: Record<string, [cause: string, advice: string]> = {
  ECONNREFUSED: ['the connection was refused', 'Check the port, and that it is running.'],
  ENOTFOUND: ['its name is not known', 'Check the spelling and your network. Behind a proxy, set HTTPS_PROXY.'],
  EAI_AGAIN: ['its name could not be looked up', 'Check your network. Behind a proxy, set HTTPS_PROXY.'],
  ECONNRESET: ['it closed the connection', 'Check the address, and whether it should start with https or http.'],
  UND_ERR_SOCKET: ['it closed the connection', 'Check the address, and whether it should start with https or http.'],
  UND_ERR_ABORTED: [
    'the proxy refused to connect to it',
    'If the proxy wants a login, put your name and password in its address.',
  ],
  CERT_HAS_EXPIRED: ['its certificate has expired', "Check your computer's clock, and tell those who run the server."],
  ERR_TLS_CERT_ALTNAME_INVALID: ['its certificate is for another name', 'Use the name that the certificate gives.'],
}
const UNTRUSTED_CERTIFICATE = /SELF_SIGNED|^UNABLE_TO_(GET_ISSUER|VERIFY_LEAF)|^CERT_UNTRUSTED$/
const UNTRUSTED: [cause: string, advice: string] = [
  'its certificate is not signed by an authority that this computer trusts',
  'If your institution signs its own certificates, set NODE_EXTRA_CA_CERTS to the path of its PEM file, and start Skillwright again.',
]

/** The way to one server: straight, or through the proxy that the environment names. */
export class Route {
  readonly #agent: EnvHttpProxyAgent
  readonly #proxy: URL | undefined

  constructor(
    private readonly url: URL,
    environment: Environment,
  ) {
    const setting = (name: string): string => environment[name] || environment[name.toUpperCase()] || ''
    const named = (url.protocol === 'https:' && setting('https_proxy')) || setting('http_proxy')
    // To a proxy, "localhost" would mean the proxy's own computer.
    if (named && !isLoopback(url)) this.#proxy = proxyAt(named)
    const proxy = this.#proxy?.href ?? ''
    // Most proxies open a tunnel only to port 443, so plain http is forwarded instead.
    this.#agent = new EnvHttpProxyAgent({
      httpProxy: proxy,
      httpsProxy: proxy,
      noProxy: setting('no_proxy'),
      proxyTunnel: false,
    })
  }

  readonly fetch = ((input, init) =>
    undiciFetch(input as URL, { ...(init as object), dispatcher: this.#agent })) as typeof fetch

  /** `error` is the cause of a failed fetch. */
  explain(error: unknown, redact: Redact): Partial<ProbeResult> {
    const root = error instanceof Error && error.cause instanceof Error ? error.cause : error
    const code = codeOf(root) ?? ''
    const [cause, advice] = UNTRUSTED_CERTIFICATE.test(code)
      ? UNTRUSTED
      : (CAUSES[code] ?? [redact(messageOf(root)).trim(), 'Check the address and your network.'])
    const proxy = this.#proxy
      ? ` Unless NO_PROXY lists the server, it is reached through the proxy ${this.#proxy.host}.`
      : ''
    return { reason: 'unreachable', message: `${this.url.host} cannot be reached: ${cause}.${proxy}`, advice }
  }

  close(): Promise<void> {
    return this.#agent.destroy()
  }
}

function proxyAt(address: string): URL {
  const url = parseUrl(address.includes('://') ? address : `http://${address}`)
  if (url && /^https?:$/.test(url.protocol)) return url
  throw new ProbeFailure(
    'unreachable',
    'The proxy setting is not an http or https address.',
    'Set HTTPS_PROXY and HTTP_PROXY to an address such as http://proxy.example:3128.',
  )
}
