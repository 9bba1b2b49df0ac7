import { expect, it } from 'vitest'
import { jsonText } from '../support/samples'
import { sandbox } from '../support/sandbox'
import { SECRET, local } from './samples'

const template = (args) => ({ 'freezer.json': local({ args, required_secrets: { environment: ['KEY'] } }) })
const OLD = { old: { command: 'old' } }
const merge = (box, file, ...flags) => box.report('export', 'freezer.json', '--merge', file, ...flags)

it.each([
  ['.codex/config.toml', undefined, 'Choose Codex'],
  ['.vscode/mcp.json', undefined, 'Choose VS Code'],
  ['zed.json', jsonText({ context_servers: OLD }), '"context_servers"'],
])("writes no entry into %s, which is another client's", (file, text, advice) => {
  const box = sandbox({ ...template([]), ...(text && { [file]: text }) })
  expect(merge(box, file)).toMatchObject({ status: 1, error: expect.stringContaining(advice) })
  expect(box.exists(file) ? box.text(file) : undefined).toBe(text)
})

it("adds to a plugin's file beside its servers", () => {
  const box = sandbox({ ...template([]), '.mcp.json': jsonText(OLD) })
  merge(box, '.mcp.json', '--client', 'claude-code')
  expect(Object.keys(JSON.parse(box.text('.mcp.json')))).toEqual(['old', 'freezer'])
})

it('takes no settings for a bare list of servers', () => {
  const box = sandbox({ ...template([]), 'settings.json': jsonText({ statusLine: { command: 'date' } }) })
  merge(box, 'settings.json', '--client', 'gemini')
  expect(Object.keys(JSON.parse(box.text('settings.json')))).toEqual(['statusLine', 'mcpServers'])
})

it('keeps a typed key, and names what a forced merge drops', () => {
  const box = sandbox(template(['-v']))
  const again = (...flags) => merge(box, 'desk.json', '--client', 'claude-desktop', ...flags)
  again()
  const typed = box.text('desk.json').replace('<your KEY>', SECRET).replace('"env"', '"autoApprove": [], "env"')
  box.write({ 'desk.json': typed })
  expect([again().status, box.text('desk.json')]).toEqual([0, typed])

  box.write(template([]))
  expect(again().status).toBe(1)
  const forced = again('--force')
  expect(forced.notes).toContainEqual({ message: expect.stringContaining('"autoApprove"') })
  expect(JSON.stringify(forced)).not.toContain(SECRET)
  expect(JSON.parse(box.text('desk.json')).mcpServers.freezer).toEqual({
    command: expect.any(String),
    env: { KEY: SECRET },
  })
})

it.each([
  ['claude-code', '.mcp.json', jsonText({ mcpServers: { freezer: { command: 'old', env: { KEY: SECRET } } } })],
  ['codex', 'config.toml', `[mcp_servers.freezer]\ncommand = "old"\nenv = { KEY = "${SECRET}" }\n`],
])('keeps the only copy of a key when it replaces a server for %s', (client, file, text) => {
  const box = sandbox({ ...template([]), [file]: text })
  const { notes } = merge(box, file, '--client', client, '--force')
  expect(notes).toContainEqual({ message: expect.stringContaining('still holds the value of "KEY"') })
  expect([box.text(file).includes(SECRET), box.text(file).includes('"old"')]).toEqual([true, false])
})

it.each([
  ['https://a.example/mcp', SECRET],
  ['https://b.example/mcp', 'YOUR_API_KEY_HERE'],
  ['https://b.example/mcp', 'REPLACE_ME'],
  ['https://b.example/mcp', 'my-api-key'],
  ['https://b.example/mcp', '$KEY2'],
  ['https://b.example/mcp', ''],
])('keeps no key for another site, and no blank (%#)', (address, KEY) => {
  const earlier = { mcpServers: { freezer: { command: 'old', args: [address], env: { KEY } } } }
  const box = sandbox({ ...template(['https://b.example/mcp']), '.mcp.json': jsonText(earlier) })
  merge(box, '.mcp.json', '--client', 'claude-code', '--force')
  expect(JSON.parse(box.text('.mcp.json')).mcpServers.freezer.env).toEqual({ KEY: '${KEY}' })
})

it.each(['test-lab-42', 'my-secret-7', 'Zürich2024', 'lab123456'])('keeps a weak key such as %s', (KEY) => {
  const earlier = { mcpServers: { freezer: { command: 'old', env: { KEY } } } }
  const box = sandbox({ ...template([]), '.mcp.json': jsonText(earlier) })
  merge(box, '.mcp.json', '--client', 'claude-code', '--force')
  expect(JSON.parse(box.text('.mcp.json')).mcpServers.freezer.env).toEqual({ KEY })
})

it('names each value that a forced merge replaces, and shows none', () => {
  const earlier = { command: 'freezer-server', args: ['https://a.example/mcp', SECRET], env: { KEY: SECRET } }
  const box = sandbox({
    ...template(['https://b.example/mcp']),
    '.mcp.json': jsonText({ mcpServers: { freezer: earlier } }),
  })
  const forced = merge(box, '.mcp.json', '--client', 'claude-code', '--force')
  expect(forced.notes).toContainEqual({ message: expect.stringContaining('earlier value of "args" and "env.KEY"') })
  expect(JSON.stringify(forced)).not.toContain(SECRET)
})
