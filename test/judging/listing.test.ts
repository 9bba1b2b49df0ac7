import { expect, it } from 'vitest'
import { MemoryFile } from '../../server/src/files/tree-file'
import { treeAt } from '../../server/src/open-science/listing'

it.each(['data', 'c:'])('drops what lies under the file %s', (name) => {
  const entries = [name, `${name}/a/b.txt`, `${name}x/b.txt`].map((name) => ({ name, open: () => new MemoryFile('') }))
  expect([...treeAt({ pathOf: String }, '', entries).files.keys()]).toEqual([name, `${name}x/b.txt`])
})
