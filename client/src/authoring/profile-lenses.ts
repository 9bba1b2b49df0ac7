import * as vscode from 'vscode'

const LENSES = [
  { key: 'system_prompt', title: 'Edit as Markdown', command: 'skillwright.editPrompt' },
  { key: 'skill_ids', title: 'New Skill', command: 'skillwright.newSkill' },
  { key: 'connector_ids', title: 'New Connector', command: 'skillwright.newConnector' },
]

/** These run commands of this extension, so they are not the server's to offer. */
export const registerProfileLenses = (): vscode.Disposable =>
  vscode.languages.registerCodeLensProvider(
    { scheme: 'file', pattern: '**/specialist.json' },
    {
      provideCodeLenses: (document) =>
        LENSES.flatMap(({ key, title, command }) => {
          const offset = document.getText().search(`(?<!\\\\)"${key}"\\s*:`)
          if (offset < 0) return []
          const position = document.positionAt(offset)
          const range = new vscode.Range(position, position)
          return new vscode.CodeLens(range, { title, command, arguments: [document.uri] })
        }),
    },
  )
