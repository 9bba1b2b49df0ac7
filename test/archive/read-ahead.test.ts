import { crc32, deflateRawSync, gzipSync, inflateRawSync } from 'node:zlib'
import fc from 'fast-check'
import { expect, it } from 'vitest'
import { readDirectory } from '../../server/src/archive/directory'
import { ReadAhead, inflateTogether } from '../../server/src/archive/read-ahead'
import { bufferSource, rawZip } from '../support/zip'

async function opened(contents) {
  const source = bufferSource(rawZip(contents.map((content, index) => [`${index}.txt`, content])))
  return { source, ...(await readDirectory(source)) }
}

async function together(...contents) {
  const { source, entries } = await opened(contents)
  return (await inflateTogether(source, entries))?.map(String)
}

/** A deflate stream with the trailer that gzip gives it. */
const withTrailer = (text) => gzipSync(text).subarray(10)

it('gives each small entry of a long archive, and leaves the others to be inflated alone', async () => {
  const texts = Array.from({ length: 700 }, (_, index) => `Row ${index}\n`.repeat(index === 300 ? 9000 : index % 50))
  const archive = await opened(texts)
  const ahead = new ReadAhead()
  const read = []
  for (const entry of archive.entries) read.push((await ahead.contentOf(archive, entry))?.toString())
  expect(read).toEqual(texts.map((text, index) => (index === 300 ? undefined : text || undefined)))
})

it('answers a reader that skips entries, or goes back', async () => {
  const archive = await opened(Array.from({ length: 900 }, (_, index) => `Row ${index}`))
  const ahead = new ReadAhead()
  for (const index of [5, 800, 899, 0, 300])
    expect(String(await ahead.contentOf(archive, archive.entries[index]))).toBe(`Row ${index}`)
})

it.each([
  ['a wrong checksum', { data: 'two', checksum: 1 }],
  ['a wrong size', { data: 'two', size: 4 }],
  ['data that is cut short', { data: 'two', packed: deflateRawSync('two').subarray(0, -2) }],
  ['bytes after its data', { data: 'two', packed: Buffer.concat([deflateRawSync('two'), Buffer.from('more')]) }],
  [
    'an empty stream before the one that it declares',
    { data: 'two', packed: Buffer.concat([withTrailer(''), gzipSync('two').subarray(0, -8)]) },
  ],
  [
    'the content that the next entry declares, and then an end',
    { data: 'two', packed: Buffer.concat([withTrailer('twothree'), Buffer.alloc(1)]) },
  ],
])('gives nothing where an entry has %s', async (_, entry) => {
  expect(await together('one', 'two', 'three')).toEqual(['one', 'two', 'three'])
  expect(await together('one', entry, 'three')).toBeUndefined()
})

it('gives nothing where an entry runs on into the next', async () => {
  const last = deflateRawSync('x'.repeat(40))
  const size = 8 + 10 + last.length
  const opening = Buffer.from([1, size, 0, ~size & 255, 255])
  const trailer = Buffer.from([0, 0, 0, 0, 3, 0, 0, 0])
  const swallowed = Buffer.concat([trailer, Buffer.from([0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 0]), last])
  const entries = [
    { data: 'one', packed: opening, checksum: 0 },
    { data: '', packed: last, size, checksum: crc32(swallowed) },
  ]
  expect(await together(...entries)).toBeUndefined()
})

it('never gives anything but what each entry inflates to alone', async () => {
  const entry = fc.record({ text: fc.string({ minLength: 1 }), damage: fc.option(fc.nat(), { freq: 2 }) })
  await fc.assert(
    fc.asyncProperty(fc.array(entry, { minLength: 1, maxLength: 4 }), async (entries) => {
      const contents = entries.map(({ text, damage }) => {
        const packed = deflateRawSync(text)
        if (damage !== null) packed[damage % packed.length] ^= 1 << (damage % 8)
        return { data: text, packed }
      })
      const found = await together(...contents)
      if (found || entries.every(({ damage }) => damage === null))
        expect(found).toEqual(contents.map(({ packed }) => inflateRawSync(packed).toString()))
    }),
  )
})
