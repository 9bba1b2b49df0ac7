import fc from 'fast-check'
import { expect, it } from 'vitest'
import { LSPErrorCodes } from 'vscode-languageserver/node'
import { frontmatter, templateText } from '../support/samples'
import { specialist, workspaceWith } from './support'

const FILES = {
  'count/SKILL.md': frontmatter(
    'name: count\ndescription: >\n  Counts µ 🧫.\nmetadata:\n  a: [b]',
    '# Count\n\nRun `scripts/a.py`, [see](references/a.md).\n\n## More\n\n```sh\necho $1\n```\n',
  ),
  'count/references/a.md': '[run](../scripts/a.py) `scripts/b.py`\n',
  ...specialist('micro', { skill_ids: ['count', 'boltz'], connector_ids: ['freezer'] }),
  'open-science-connector-freezer.json': templateText({ args: ['-v'], required_secrets: { environment: ['KEY'] } }),
  'skillwright.json': '{ "targets": ["open-science", "spec"], "rules": { "check/failed": "off" } }',
}

const PIECES = [
  ...'"\'`{}[]():,#\\/\n\r\t \0\uFEFF🧫',
  '\r\n',
  '---\n',
  '"__proto__":',
  '"$schema":"#",',
  '['.repeat(200),
]
const damage = fc.record({
  at: fc.nat(),
  cut: fc.constantFrom(0, 0, 1, 5, 40, 9999),
  piece: fc.constantFrom('', ...PIECES),
})
const METHODS = ['completion', 'hover', 'definition', 'references', 'prepareRename', 'rename']
const WHOLE_FILE_METHODS = ['documentLink', 'documentSymbol', 'codeAction']

const order = (a, b) => a.line - b.line || a.character - b.character
const contains = (outer, inner) => order(outer.start, inner.start) <= 0 && order(inner.end, outer.end) <= 0

/** Editors throw away a whole answer in which a symbol's ranges do not nest. */
function expectNested(symbols, parent?) {
  for (const { range, selectionRange, children } of symbols) {
    expect(contains(range, selectionRange) && contains(parent ?? range, range)).toBe(true)
    expectNested(children, range)
  }
}

it('answers every kind of request at any position in a damaged document', { timeout: 300_000 }, async () => {
  const { box, editor, show } = await workspaceWith({ ...FILES, 'count/scripts/a.py': '' })
  async function askEverything(file: string, damages, place: number) {
    let text = FILES[file]
    for (const { at, cut, piece } of damages) {
      const start = at % (text.length + 1)
      text = text.slice(0, start) + piece + text.slice(start + cut)
    }
    await show(file, text)
    const cursor = editor.at(file, '', place % (text.length + 2))
    const range = { start: { line: 0, character: 0 }, end: { line: 99, character: 0 } }
    const context = { includeDeclaration: true, diagnostics: await editor.diagnostics(file) }
    const answers = {}
    for (const method of [...METHODS, ...WHOLE_FILE_METHODS]) {
      answers[method] = await editor
        .request(`textDocument/${method}`, { ...cursor, range, context, newName: 'fresh' })
        .catch((error) => {
          if (!/rename/i.test(method) || error.code !== LSPErrorCodes.RequestFailed) throw error
        })
    }
    await editor.request('workspace/symbol', { query: text.slice(0, 3) })
    await editor.request('skillwright/promptEdit', { specialist: box.path('micro'), text })
    await editor.request('workspace/willRenameFiles', {
      files: [{ oldUri: editor.uri('count/scripts'), newUri: editor.uri('count/tools') }],
    })

    expect(context.diagnostics.filter(({ code }) => code === 'check/failed')).toEqual([])
    expectNested(answers.documentSymbol ?? [])
    for (const { textEdit } of answers.completion?.items ?? [])
      expect([textEdit.range.start.line, textEdit.range.end.line]).toEqual([cursor.position.line, cursor.position.line])
    await show(file)
  }
  const files = fc.constantFrom(...Object.keys(FILES))
  await fc.assert(fc.asyncProperty(files, fc.array(damage, { maxLength: 4 }), fc.nat(), askEverything))
})
