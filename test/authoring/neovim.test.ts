import { spawnSync } from 'node:child_process'
import { chmodSync, readFileSync } from 'node:fs'
import { delimiter } from 'node:path'
import { expect, it } from 'vitest'
import { frontmatter } from '../support/samples'
import { PROGRAM, sandbox } from '../support/sandbox'
import { specialist } from './support'

const hasNeovim = process.platform !== 'win32' && spawnSync('nvim', ['--version']).status === 0

const SESSION = `
local function await(what, test) assert(vim.wait(30000, test, 20), 'no ' .. what) end
local seen = {}

vim.cmd.edit('count/SKILL.md')
await('diagnostic', function() return #vim.diagnostic.get(0) > 0 end)
seen.faultLine = vim.diagnostic.get(0)[1].lnum

vim.api.nvim_win_set_cursor(0, { 3, vim.diagnostic.get(0)[1].col })
vim.lsp.buf.code_action({ apply = true, filter = function(action) return action.isPreferred end })
await('fix', function() return #vim.diagnostic.get(0) == 0 end)
seen.fixed = vim.fn.getline(3)

vim.api.nvim_win_set_cursor(0, { 4, 0 })
local answers = vim.lsp.buf_request_sync(0, 'textDocument/completion', vim.lsp.util.make_position_params(0, 'utf-16'), 30000)
seen.labels = vim.tbl_map(function(item) return item.label end, vim.tbl_values(answers)[1].result.items)

vim.api.nvim_win_set_cursor(0, { 2, 7 })
vim.lsp.buf.rename('tally')
await('rename', function() return vim.fn.getline(2) == 'name: tally' end)
vim.cmd('silent wall')
io.stdout:write(vim.json.encode(seen))
`

it.skipIf(!hasNeovim)('serves Neovim with the configuration in the docs', { timeout: 120_000 }, () => {
  const [, configuration] = /```lua\r?\n([^]*?)```/.exec(readFileSync('docs/authoring.md', 'utf8'))
  const box = sandbox({
    'skillwright.json': '{}',
    'count/SKILL.md': frontmatter('name: count\ndescription: Counts: all colonies\n'),
    ...specialist('micro', { skill_ids: ['count'] }),
    '.home/init.lua': configuration,
    '.home/session.lua': SESSION,
    '.home/skillwright': `#!/bin/sh\nexec "${process.execPath}" "${PROGRAM}" "$@"\n`,
  })
  const home = box.path('.home')
  chmodSync(`${home}/skillwright`, 0o755)
  const args = ['--headless', '-u', `${home}/init.lua`, '-l', `${home}/session.lua`]
  const env = { HOME: home, PATH: home + delimiter + process.env.PATH }
  const { status, stdout, stderr } = spawnSync('nvim', args, { cwd: box.root, encoding: 'utf8', env })
  expect(status, stderr).toBe(0)
  expect(JSON.parse(stdout)).toEqual({
    faultLine: 2,
    fixed: expect.stringMatching(/^description: ["']Counts: all colonies["']$/),
    labels: expect.arrayContaining(['license']),
  })
  expect(box.text('tally/SKILL.md')).toContain('name: tally')
  expect(JSON.parse(box.text('micro/specialist.json')).skill_ids).toEqual(['tally'])
})
