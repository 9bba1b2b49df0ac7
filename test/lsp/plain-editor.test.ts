import { describe, expect, it } from 'vitest'
import { workspaceWith } from '../authoring/support'
import { frontmatter, skillText, templateText } from '../support/samples'

const FILE = 'count/SKILL.md'
const WHOLE = {
  range: { start: { line: 0, character: 0 }, end: { line: 9, character: 0 } },
  context: { diagnostics: [] },
}
const plain = (files) => workspaceWith(files, { capabilities: { workspace: { applyEdit: true } } })

describe('an editor with few capabilities', () => {
  it('gets a hover as plain text', async () => {
    const { askAt } = await plain({ [FILE]: frontmatter('name: count\ndescription: Counts **all** of `a_b`.') })
    const { contents } = await askAt('hover', FILE, 'description')
    expect(contents).toEqual({
      kind: 'plaintext',
      value: expect.stringContaining('reads:\n\nCounts **all** of `a_b`.\n'),
    })
    expect((await askAt('hover', FILE, 'name')).contents.value).toContain('installs it as count.')
  })

  it('gets symbols as a flat list', async () => {
    const { askAt } = await plain({ [FILE]: skillText('count', '# Count\n\n## Steps\n') })
    const symbols = await askAt('documentSymbol', FILE, 'name')
    expect(symbols.at(-1)).toEqual({ name: 'Steps', kind: 15, containerName: 'Count', location: expect.anything() })
  })

  it('gets each fix as a command that the server carries out', async () => {
    const { askAt, editor } = await plain({ [FILE]: frontmatter('name: count\ndescription: Use when: given') })
    const commands = await askAt('codeAction', FILE, 'name', WHOLE)
    for (const { command } of commands) expect(editor.offered.executeCommandProvider.commands).toContain(command)
    await editor.request('workspace/executeCommand', commands[0])
    const { edit } = editor.asked.find(({ method }) => method === 'workspace/applyEdit').params
    expect(editor.edited(FILE, edit.changes[editor.uri(FILE)])).toContain('"Use when: given"')
  })

  it("is offered none of VS Code's commands", async () => {
    const files = {
      'freezer.json': templateText(),
      '.mcp.json': '{"mcpServers": {"a": {"command": "a"}}}',
      [FILE]: skillText(),
    }
    const { askAt, items } = await plain(files)
    expect(await askAt('codeLens', 'freezer.json', 'name')).toEqual([])
    expect(await askAt('codeAction', '.mcp.json', 'mcp', WHOLE)).toEqual([])
    const keys = await items(FILE, '---\nname: count\n‸\n---\n')
    expect([keys.length > 0, keys.filter(({ command }) => command)]).toEqual([true, []])
  })
})
