import { spawn, spawnSync } from 'node:child_process'
import { randomBytes } from 'node:crypto'
import { once } from 'node:events'
import * as fs from 'node:fs'
import { describe, expect, it, vi } from 'vitest'
import { frontmatter, skillText } from '../support/samples'
import { PROGRAM, sandbox } from '../support/sandbox'

const broken = (name) => frontmatter(`name: ${name}\ndescription: Use when: given`)
const isLinux = process.platform === 'linux'

describe('--fix', () => {
  it('leaves a read-only file alone, goes on, and reports both', () => {
    const box = sandbox({ 'count/SKILL.md': broken('count'), 'plot/SKILL.md': broken('plot') })
    fs.chmodSync(box.path('count/SKILL.md'), 0o444)
    expect(box.run('check').stdout).toContain('--fix mends 2.')
    const { status, stdout, stderr } = box.run('check', '--fix')
    expect([status, stderr]).toEqual([1, 'count/SKILL.md was not fixed: it is read-only.\nFixed 1 fault in 1 file.\n'])
    expect(stdout).not.toContain('--fix mends')
    expect(box.text('count/SKILL.md')).toBe(broken('count'))
    expect(box.text('plot/SKILL.md')).toContain('"Use when: given"')
  })

  it.skipIf(process.getuid?.() !== 0)("keeps a file's owner", () => {
    const box = sandbox({ 'count/SKILL.md': broken('count') })
    fs.chownSync(box.path('count/SKILL.md'), 1234, 2345)
    expect(box.run('check', '--fix').status).toBe(0)
    expect(fs.statSync(box.path('count/SKILL.md'))).toMatchObject({ uid: 1234, gid: 2345 })
  })

  it.skipIf(process.getuid?.() !== 0)("leaves someone else's file alone, and says why", ({ skip }) => {
    const box = sandbox({ 'count/SKILL.md': broken('count'), 'plot/SKILL.md': broken('plot') })
    for (const folder of ['', 'count', 'plot']) fs.chmodSync(box.path(folder), 0o777)
    fs.chmodSync(box.path('count/SKILL.md'), 0o644)
    fs.chmodSync(box.path('plot/SKILL.md'), 0o666)
    const asUser = (...args) =>
      spawnSync(process.execPath, [PROGRAM, ...args], { cwd: box.root, encoding: 'utf8', uid: 1234, gid: 1234 })
    skip(asUser('--version').status !== 0, 'Only root can reach this copy of Node or of the program.')
    expect(asUser('check', '--fix').stderr.split('\n').slice(0, 2)).toEqual([
      'count/SKILL.md was not fixed: only its owner may change it.',
      'plot/SKILL.md was not fixed: it belongs to another user, and would become yours.',
    ])
    expect([box.text('count/SKILL.md'), box.text('plot/SKILL.md')]).toEqual([broken('count'), broken('plot')])
  })
})

it.skipIf(process.platform === 'win32').each(['SIGINT', 'SIGHUP'])('leaves nothing behind after %s', async (signal) => {
  const box = sandbox({ 'count/SKILL.md': skillText(), 'count/a.txt': randomBytes(15_000_000).toString('hex') })
  const child = spawn(process.execPath, [PROGRAM, 'package', 'count'], { cwd: box.root })
  let said = ''
  child.stderr.on('data', (text) => (said += text))
  await vi.waitUntil(() => fs.readdirSync(box.root).length > 1, { interval: 2, timeout: 30_000 })
  child.kill(signal)
  const [status] = await once(child, 'close')
  expect([status, fs.readdirSync(box.root)]).toEqual([1, ['count']])
  expect(said).toContain('Stopped')
})

describe.skipIf(!isLinux)('output that cannot be written', () => {
  function run(box, full: 'stdout' | 'stderr', ...args) {
    const device = fs.openSync('/dev/full', 'w')
    const stdio = full === 'stdout' ? ['ignore', device, 'pipe'] : ['ignore', 'pipe', device]
    const result = spawnSync(process.execPath, [PROGRAM, ...args], { cwd: box.root, stdio, encoding: 'utf8' })
    fs.closeSync(device)
    return result
  }

  it('is one sentence for the result', () => {
    expect(run(sandbox({ 'count/SKILL.md': skillText() }), 'stdout', 'check')).toMatchObject({
      status: 1,
      stderr: 'skillwright: The result cannot be written: the disk is full.\n',
    })
  })

  it('is no failure for a note', () => {
    expect(run(sandbox({ 'count/SKILL.md': broken('count') }), 'stderr', 'check', '--fix').status).toBe(0)
  })
})

it.skipIf(!isLinux)('says that a name is not UTF-8', () => {
  const box = sandbox({ 'count/SKILL.md': skillText() })
  fs.writeFileSync(Buffer.from(box.path('count/caf\xE9.txt'), 'latin1'), 'x')
  fs.mkdirSync(Buffer.from(box.path('r\xE9sultats'), 'latin1'))
  const cause = { message: expect.stringContaining('its name is not valid UTF-8') }
  expect(box.report('check').diagnostics).toMatchObject([cause, cause])
})
