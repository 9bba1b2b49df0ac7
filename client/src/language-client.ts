import { LanguageClient, type Middleware, TransportKind } from 'vscode-languageclient/node'
import type { FileAction } from '../../server/src/lsp/protocol'
import { shareDocuments } from './documents'
import { reportingFailure } from './shared/commands'
import { offerToSave } from './shared/saving'

// By pattern, because the language of a SKILL.md depends on the editor's release and settings.
const SERVED_FILES = [{ scheme: 'file', pattern: '**/*.{[mM][dD],markdown,[jJ][sS][oO][nN],jsonc,toml}' }]

export function createLanguageClient(program: string): LanguageClient {
  const client = new LanguageClient(
    'skillwright',
    'Skillwright',
    { module: program, args: ['lsp'], transport: TransportKind.stdio },
    { documentSelector: SERVED_FILES, middleware: { executeCommand } },
  )
  client.registerFeature(shareDocuments(client))
  return client
}

/** Each of the server's commands changes one file on disk. */
const executeCommand: Middleware['executeCommand'] = (command, args, next) =>
  reportingFailure(async () => {
    const { file } = (args[0] ?? {}) as Partial<FileAction>
    if (file !== undefined) await offerToSave([file], 'change')
    return (await next(command, args)) as unknown
  })
