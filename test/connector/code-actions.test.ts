import { expect, it } from 'vitest'
import { startEditor } from '../support/lsp'
import { FAKE_TOKEN } from '../support/samples'
import { sandbox } from '../support/sandbox'
import { local, remote } from './samples'

it('offers to remove a token first, wherever it stands, and never prefers to turn the rule off', async () => {
  const templates = [
    ...['name', 'display_name', 'description', 'command'].map((field) => local({ [field]: FAKE_TOKEN })),
    local({ args: [FAKE_TOKEN] }),
    local({ required_secrets: { environment: [FAKE_TOKEN] } }),
    remote({ url: `https://a.example/${FAKE_TOKEN}` }),
    remote({ oauth: { scopes: [FAKE_TOKEN] } }),
  ]
  const editor = await startEditor(sandbox({ 't.json': local() }))
  await editor.open('t.json')
  for (const template of templates) {
    await editor.type('t.json', template)
    await editor.settled()
    const { textDocument, position } = editor.at('t.json', FAKE_TOKEN)
    const [first, ...others] = await editor.request('textDocument/codeAction', {
      textDocument,
      range: { start: position, end: position },
      context: { diagnostics: [] },
    })
    expect(first.isPreferred).toBe(true)
    expect(editor.edited('t.json', first.edit.changes[editor.uri('t.json')])).not.toContain(FAKE_TOKEN)
    expect(others.filter(({ isPreferred }) => isPreferred)).toEqual([])
  }
})
