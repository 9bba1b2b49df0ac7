import { spawnSync } from 'node:child_process'
import { cpSync, readdirSync } from 'node:fs'
import Module from 'node:module'
import { expect, it } from 'vitest'
import { PROGRAM, sandbox } from '../support/sandbox'

const hasOwnCache = 'enableCompileCache' in Module

const SPY = `const vm = require('node:vm')
vm.Script = class extends vm.Script {
  constructor(...args) { super(...args); console.error('refused:', this.cachedDataRejected) }
}`

it.skipIf(hasOwnCache)('starts from the bytecode that the build saved', () => {
  const spy = sandbox({ 'spy.cjs': SPY }).path('spy.cjs')
  const { stderr } = spawnSync(process.execPath, ['-r', spy, PROGRAM, '--version'], { encoding: 'utf8' })
  expect(stderr.trim()).toBe('refused: false')
})

it.runIf(hasOwnCache)("uses Node's own compile cache", () => {
  const { root } = sandbox()
  spawnSync(process.execPath, [PROGRAM, '--version'], { env: { TMPDIR: root, TEMP: root } })
  expect(readdirSync(root)).toEqual(['node-compile-cache'])
})

it('never runs old code after an edit of the same length', () => {
  const box = sandbox()
  cpSync('dist', box.root, { recursive: true })
  const help = () => spawnSync(process.execPath, [box.path('skillwright.js'), '--help'], { encoding: 'utf8' }).stdout
  expect(help()).toContain('Exit status')
  box.write({ 'engine.js': box.text('engine.js').replaceAll('Exit status', 'Exit STATUS') })
  expect(help()).toContain('Exit STATUS')
})
