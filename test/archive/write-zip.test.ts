import { createCipheriv } from 'node:crypto'
import { rmSync, truncateSync } from 'node:fs'
import { expect, it } from 'vitest'
import { DEFLATE, STORE, readDirectory } from '../../server/src/archive/directory'
import { locate, unpack } from '../../server/src/archive/entry-data'
import { writeZip } from '../../server/src/archive/write-zip'
import { sizeBound } from '../../server/src/archive/zip-size'
import { KiB, MiB } from '../../server/src/core/phrases'
import { DiskFile } from '../../server/src/files/disk-file'
import { MemoryFile } from '../../server/src/files/tree-file'
import { sandbox } from '../support/sandbox'
import { bufferSource } from '../support/zip'

const noise = (size) => createCipheriv('aes-128-ctr', Buffer.alloc(16), Buffer.alloc(16)).update(Buffer.alloc(size))
const hex = (size) => Buffer.from(noise(size / 2).toString('hex'))

async function written(files: Record<string, Buffer>) {
  const content = Object.entries(files).map(([name, bytes]) => [name, new MemoryFile(bytes)] as const)
  const pieces = []
  const size = await writeZip(content, (piece) => pieces.push(Buffer.from(piece)))
  const source = bufferSource(Buffer.concat(pieces))
  expect(source.size).toBe(size)
  expect(size).toBeLessThanOrEqual(sizeBound(content))
  return { source, ...(await readDirectory(source)) }
}

it('stores what does not compress, by its content and not its name', async () => {
  const { entries } = await written({
    'a.txt': noise(MiB),
    'b.gz': hex(MiB),
    'é.bin': noise(9000),
    c: Buffer.concat([noise(MiB), hex(MiB)]),
  })
  expect(entries.map(({ method }) => method)).toEqual([STORE, DEFLATE, DEFLATE, DEFLATE])
})

it.each([
  ['zeros', Buffer.alloc(8 * MiB)],
  ['zeros after a header', Buffer.concat([noise(100), Buffer.alloc(8 * MiB)])],
  ['two bytes in turn', Buffer.alloc(8 * MiB, 'ab')],
])('compresses %s, but by less than 1,000 to 1', async (_, bytes) => {
  const [{ declaredSize, packedSize }] = (await written({ a: bytes })).entries
  expect(declaredSize / packedSize).toBeGreaterThan(50)
  expect(declaredSize / packedSize).toBeLessThan(1000)
})

it('writes a file of any size around the edge of a sample or a piece', async () => {
  const sizes = [128, 16 * KiB, 512 * KiB, MiB].flatMap((edge) => [-1, 0, 1, 63, 64].map((past) => edge + past))
  const files = sizes.map((size) => hex(2 * MiB).subarray(0, size))
  const { source, entries } = await written({ ...files })
  const read = entries.map((entry, index) => unpack(locate(source, entry), sizes[index], Infinity))
  expect(read.map((bytes, index) => bytes.equals(files[index]))).toEqual(sizes.map(() => true))
})

it('reads back any start of an entry', async () => {
  const bytes = Buffer.concat([hex(MiB), Buffer.alloc(4 * MiB)])
  const { source, entries } = await written({ a: bytes })
  for (const limit of [0, 1, MiB, 2 * MiB, 9 * MiB])
    expect(unpack(locate(source, entries[0]), bytes.length, limit).equals(bytes.subarray(0, limit))).toBe(true)
})

it.each([
  [100, truncateSync, /changed/],
  [MiB, truncateSync, /changed/],
  [MiB, rmSync, /cannot be read/],
])('refuses a file of %i bytes that changes after it is listed', async (size, change, cause) => {
  const path = sandbox({ a: hex(size) }).path('a')
  const file = new DiskFile(path)
  change(path)
  await expect(writeZip([['a', file]], () => {})).rejects.toThrow(cause)
})

it('joins its batches into one sound archive', async () => {
  const files = Object.fromEntries(Array.from({ length: 300 }, (_, i) => [`é/${i}.txt`, hex(i % 100 ? 2 * i : 80_000)]))
  const { source, entries } = await written(files)
  const read = entries.map((entry) => [entry.name, unpack(locate(source, entry), entry.declaredSize).toString()])
  expect(read).toEqual(Object.entries(files).map(([name, bytes]) => [name, bytes.toString()]))
})
