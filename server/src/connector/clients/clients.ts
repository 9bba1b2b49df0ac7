import type { OAuth, Transport } from '../template'

export type OAuthField = keyof OAuth | 'client_secret'

/** How one MCP client spells a server. */
export interface Client {
  label: string
  /** Where it looks: in a project, or for one that has no such file, in words. */
  file: string
  isProjectFile: boolean
  syntax: 'json' | 'jsonc' | 'toml'
  serversKey: string
  /** The `type` of each transport that it has. Null where it takes no `type`. */
  types: Partial<Record<Transport, string | null>>
  /** How a secret is filled in: from a variable, by a prompt, by naming a variable in a key of its own, or not at all. */
  secrets: { placeholder: (variable: string) => string } | 'prompt' | 'by-name' | 'literal'
  /** What it expands in a command, an argument or a URL. */
  expands?: RegExp
  /** Where each OAuth field goes in an entry. */
  oauth: Partial<Record<OAuthField, string[]>>
  joinsScopes?: boolean
  /** What it needs to see before it signs in. */
  oauthSwitch?: string[]
}

const TYPED = { stdio: 'stdio', streamable_http: 'http', sse: 'sse' }
const BRACED = { placeholder: (variable: string): string => `\${${variable}}` }
const JSON_FILE = { isProjectFile: true, syntax: 'json', serversKey: 'mcpServers' } as const

const TABLE = {
  generic: {
    ...JSON_FILE,
    label: "Open-Science's mcpServers form",
    file: 'mcp-<name>.json',
    isProjectFile: false,
    types: { ...TYPED, stdio: null },
    secrets: BRACED,
    oauth: {},
  },
  'claude-code': {
    ...JSON_FILE,
    label: 'Claude Code',
    file: '.mcp.json',
    types: TYPED,
    secrets: BRACED,
    expands: /\$\{/,
    oauth: { client_id: ['oauth', 'clientId'], scopes: ['oauth', 'scopes'] },
    joinsScopes: true,
  },
  'claude-desktop': {
    ...JSON_FILE,
    label: 'Claude Desktop',
    file: 'claude_desktop_config.json',
    isProjectFile: false,
    types: { stdio: null },
    secrets: 'literal',
    oauth: {},
  },
  cursor: {
    ...JSON_FILE,
    label: 'Cursor',
    file: '.cursor/mcp.json',
    types: { stdio: 'stdio', streamable_http: null, sse: null },
    secrets: { placeholder: (variable) => `\${env:${variable}}` },
    expands: /\$\{(env:|userHome|workspaceFolder|pathSeparator)/,
    oauth: { client_id: ['auth', 'CLIENT_ID'], client_secret: ['auth', 'CLIENT_SECRET'], scopes: ['auth', 'scopes'] },
  },
  vscode: {
    ...JSON_FILE,
    label: 'VS Code',
    file: '.vscode/mcp.json',
    syntax: 'jsonc',
    serversKey: 'servers',
    types: TYPED,
    secrets: 'prompt',
    expands: /\$\{/,
    oauth: { client_id: ['oauth', 'clientId'] },
  },
  codex: {
    label: 'Codex',
    file: '.codex/config.toml',
    isProjectFile: true,
    syntax: 'toml',
    serversKey: 'mcp_servers',
    types: { stdio: null, streamable_http: null },
    secrets: 'by-name',
    oauth: { scopes: ['scopes'], client_id: ['oauth', 'client_id'], redirect_uri: ['oauth', 'callback_url'] },
  },
  gemini: {
    ...JSON_FILE,
    label: 'Gemini CLI',
    file: '.gemini/settings.json',
    syntax: 'jsonc',
    types: { ...TYPED, stdio: null },
    secrets: BRACED,
    expands: /\$[\w{]/,
    oauth: {
      client_id: ['oauth', 'clientId'],
      client_secret: ['oauth', 'clientSecret'],
      authorization_server_url: ['oauth', 'issuer'],
      redirect_uri: ['oauth', 'redirectUri'],
      scopes: ['oauth', 'scopes'],
    },
    oauthSwitch: ['oauth', 'enabled'],
  },
} satisfies Record<string, Client>

export type ClientId = keyof typeof TABLE
export const CLIENTS: Record<ClientId, Client> = TABLE

/** A client, or the clean template itself. */
export type ExportForm = ClientId | 'template'
export const EXPORT_FORMS = ['template', ...Object.keys(TABLE)] as ExportForm[]

/** Something to know about an export or import. With `lost`, these fields did not make it across. */
export interface Note {
  message: string
  lost?: string[]
}
