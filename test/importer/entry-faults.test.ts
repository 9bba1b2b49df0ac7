import { expect, it } from 'vitest'
import { withoutClashes } from '../../server/src/importer/entry-faults'

it.each(['data', 'c:'])('drops what lies under the file %s', (name) => {
  const kept = withoutClashes([name, `${name}/a/b.txt`, `${name}x/b.txt`].map((path) => [path, null]))
  expect(kept.map(([path]) => path)).toEqual([name, `${name}x/b.txt`])
})
