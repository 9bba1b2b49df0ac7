const assert = require('node:assert/strict')
const vscode = require('vscode')
const h = require('../helpers.cjs')
const { skillText } = require('../samples.cjs')

describe("A Skill's other files", () => {
  it('saves an open shell script with LF, and keeps it so at the next save', async () => {
    const file = 'line-ends/go.sh'
    h.write({ 'line-ends/SKILL.md': skillText('line-ends'), [file]: '#!/bin/sh\r\necho one\r\n' })
    const { document } = await h.open(file)
    await h.applyFix(file, (await h.fault(file, /CRLF/)).range, /Save with LF/)
    await h.untilEqual(() => document.eol, vscode.EndOfLine.LF)
    await h.replace(file, 'one', 'two')
    assert.ok(await document.save())
    assert.equal(h.read(file), '#!/bin/sh\necho two\n')
    await h.noFaults(file)
  })

  it("follows unsaved edits to a helper's file", async () => {
    const [list, kernel] = ['helped/open-science.json', 'helped/kernel.py']
    const helper = {
      id: 'helped',
      language: 'python',
      interfaceRevision: 1,
      implementation: 'kernel.py',
      exports: ['gaps'],
    }
    h.write({
      'helped/SKILL.md': skillText('helped'),
      [list]: JSON.stringify({ schemaVersion: 1, helpers: [helper] }),
      [kernel]: 'import numpy\n\ndef gap(): pass\n',
    })
    const { document } = await h.open(kernel)
    await h.fault(kernel, /"numpy" cannot be imported/)
    await h.fault(list, /defines no "gaps"/)
    await h.replace(kernel, 'numpy', 'math')
    await h.replace(kernel, 'gap(', 'gaps(')
    await h.noFaults(kernel)
    await h.noFaults(list)
    assert.ok(await document.save())
  })
})
