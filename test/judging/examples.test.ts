import { describe, expect, it } from 'vitest'
import { ALL_RULES } from '../../server/src/workspace/all-rules'
import { previewOf } from '../support/archives'
import { bytesOf, expand } from '../support/sandbox'

const FLAWS = {
  checksum: { checksum: 1 },
  size: { size: 1_000 },
  encrypted: { flags: 1 },
  method: { method: 12 },
  data: { packed: Buffer.from([7]) },
}

const entryOf = (sample) => ({ data: bytesOf(sample), ...FLAWS[sample.flaw], ...(sample.linkTo && { mode: 0o120777 }) })

describe.each(ALL_RULES.filter(({ example }) => example?.preview))('$code', ({ code, severity, example }) => {
  function look(samples) {
    const files = expand(samples)
    const archive =
      example.preview === 'file' ? bytesOf(files[0][1]) : files.map(([name, sample]) => [name, entryOf(sample)])
    return previewOf(archive, { targets: example.targets })
  }

  it('reports its bad example, and nothing else', async () => {
    expect((await look(example.bad)).faults).toEqual([`${severity} ${code}`])
  })

  it('is quiet on its good example', async () => {
    expect(await look(example.good)).toMatchObject({ verdict: 'imports', faults: [] })
  })
})
