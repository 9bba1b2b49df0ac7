import { expect, it } from 'vitest'
import { skillText } from '../support/samples'
import { workspaceWith } from './support'

const FILE = 'count/open-science.json'
const FILES = {
  'count/SKILL.md': skillText(),
  'count/kernel.py': 'def count(): pass\ndef area(): pass\ndef _inner(): pass\nLIMIT = 3\n',
  'count/assets/open-science.json': '{}',
  [FILE]: '{}',
}
const withHelper = (keys) => `{"schemaVersion":1,"helpers":[{${keys}}]}`

it("completes a helper's keys, id, file, exports and dependencies", async () => {
  const { labels } = await workspaceWith(FILES)
  expect(await labels(FILE, withHelper('‸'))).toContain('interfaceRevision')
  expect(await labels(FILE, withHelper('"id":‸'))).toEqual(['"count"'])
  expect(await labels(FILE, withHelper('"implementation":‸'))).toEqual(['"kernel.py"'])
  expect(await labels(FILE, withHelper('"implementation":"kernel.py","exports":["count",‸]'))).toEqual(['"area"'])
  expect(await labels(FILE, withHelper('"dependencies":[‸]'))).toContain('"figure-style"')
  expect(await labels('count/assets/open-science.json', '{‸}')).toEqual([])
})

it('explains a key on hover', async () => {
  const { ask } = await workspaceWith(FILES)
  expect((await ask('hover', FILE, withHelper('"imple‸mentation":"kernel.py"'))).contents.value).toContain(
    'runs its top level',
  )
})
