import { CommandText } from './command-text'
import { withDefaults } from './placeholders'
import { secretsIn } from './secrets/find'
import type { Template } from './template'

const BRIDGE = /(?:^|[\\/])mcp-remote(?:@[\w.^~-]+)?(?:\.cmd)?$/
/** Options that only concern the bridge's own work. */
const BRIDGES_OWN = /^--(header|transport|allow-http|debug|silent)$/

/**
 * `mcp-remote URL` is how a client that only starts programs reaches a remote server. A template cannot hand it a
 * header or a key, so where it has one this gives the template for the server itself, and the options that are lost.
 */
export function withoutBridge(template: Template): { template: Template; lostOptions: string[] } | undefined {
  const words = [template.command ?? '', ...(template.args ?? [])]
  const at = words.findIndex((word) => BRIDGE.test(word))
  if (at < 0 || template.transport !== 'stdio') return undefined
  const args = words.slice(at + 1).flatMap((word) => /^(--[\w-]+)[= ]([^]*)/.exec(word)?.slice(1) ?? word)
  const after = (flag: string): string[] => args.filter((_, index) => args[index - 1] === flag)
  const url = args.find((word, index) => /^https?:\/\//.test(withDefaults(word)) && args[index - 1] !== '--resource')
  const headers = after('--header').map((header) => header.split(':', 1)[0]?.trim() ?? '')
  if (url === undefined || headers.length + secretsIn(new CommandText([url])).length === 0) return undefined
  const [strategy = ''] = after('--transport')
  const isSse = strategy.startsWith('sse') || (strategy !== 'http-only' && /\/sse\/?(\?|$)/.test(url))
  return {
    template: {
      ...template,
      transport: isSse ? 'sse' : 'streamable_http',
      command: undefined,
      args: undefined,
      url,
      required_secrets: { headers },
    },
    lostOptions: args.filter((word) => /^--[\w-]+$/.test(word) && !BRIDGES_OWN.test(word)),
  }
}
