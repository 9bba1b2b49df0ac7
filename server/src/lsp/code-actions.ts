import type {
  CodeAction,
  CodeActionParams,
  Command,
  ExecuteCommandParams,
  WorkspaceEdit,
} from 'vscode-languageserver/node'
import type { Feature } from './feature'
import type { Session } from './session'

/** Stands for a whole code action, for an editor that takes only commands. */
const APPLY_ACTION = 'skillwright.applyCodeAction'

/** Gathers the features' code actions and commands, in the form that the editor takes. Gives the commands' names. */
export function registerCodeActions(session: Session, features: readonly Feature[]): string[] {
  const { connection } = session
  const commands = Object.fromEntries(features.flatMap((feature) => Object.entries(feature.commands ?? {})))
  const canRun = ({ command }: CodeAction): boolean =>
    !command || Object.hasOwn(commands, command.command) || session.clientRuns(command.command)

  connection.onCodeAction((params: CodeActionParams): (CodeAction | Command)[] => {
    const actions = features.flatMap((feature) => feature.codeActions?.(session, params) ?? []).filter(canRun)
    if (session.client.textDocument?.codeAction?.codeActionLiteralSupport) return actions
    return actions.flatMap(({ title, edit, command }) => {
      if (!edit) return command ?? []
      return session.client.workspace?.applyEdit ? { title, command: APPLY_ACTION, arguments: [edit, command] } : []
    })
  })

  async function execute({ command, arguments: [argument, next] = [] }: ExecuteCommandParams): Promise<unknown> {
    if (command !== APPLY_ACTION) return commands[command]?.(session, argument as never)
    const { applied } = await connection.workspace.applyEdit(argument as WorkspaceEdit)
    return applied && next ? execute(next as Command) : null
  }
  connection.onExecuteCommand(execute)
  return [...Object.keys(commands), APPLY_ACTION]
}
