import { spawnSync } from 'node:child_process'
import { expect, it } from 'vitest'
import { PROGRAM, sandbox } from '../support/sandbox'

const SPY = `const vm = require('node:vm')
vm.Script = class extends vm.Script {
  constructor(...args) { super(...args); console.error('refused:', this.cachedDataRejected) }
}`

it('starts from the bytecode that the build saved', () => {
  const spy = sandbox({ 'spy.cjs': SPY }).path('spy.cjs')
  const { stderr } = spawnSync(process.execPath, ['-r', spy, PROGRAM, '--version'], { encoding: 'utf8' })
  expect(stderr.trim()).toBe('refused: false')
})
