import { constants, deflateRawSync } from 'node:zlib'
import { KiB, MiB } from '../server/src/core/phrases'
import { type RawEntry, rawZip } from '../test/support/zip'

const TOTAL = 10_240 * MiB
const SKILL = { 'SKILL.md': '---\nname: bomb\ndescription: Expands.\n---\nWait.\n' }

/** An entry that inflates to `size`, made without ever holding that much. */
function swelling(size: number, declared = size): RawEntry {
  const piece = Math.min(size, MiB)
  const block = deflateRawSync(Buffer.alloc(piece, 'ab\n'), { finishFlush: constants.Z_FULL_FLUSH })
  const packed = Buffer.concat([...Array<Buffer>(size / piece).fill(block), deflateRawSync('')])
  return { data: '', packed, size: Math.min(declared, 2 ** 32 - 2) }
}

/** As many entries as make up the total. */
const repeated = (size: number, nameOf: (index: number) => string, entry: RawEntry): Record<string, RawEntry> =>
  Object.fromEntries(Array.from({ length: Math.ceil(TOTAL / size) }, (_, index) => [nameOf(index), entry]))

const files = (size: number, declared = size, ending = 'txt'): Buffer =>
  rawZip({ ...SKILL, ...repeated(size, (index) => `${index}.${ending}`, swelling(size, declared)) })

function nested(fileSize: number, count: number, ending = 'txt'): Buffer {
  const entry = swelling(fileSize)
  const inner = rawZip({
    ...SKILL,
    ...Object.fromEntries(Array.from({ length: count }, (_, index) => [`${index}.${ending}`, entry])),
  })
  return rawZip(repeated(fileSize * count, (index) => `${index}.zip`, { data: inner }))
}

/** Archives of a few megabytes that would each expand to 10 GiB. */
export const BOMBS: Record<string, () => Buffer> = {
  'one entry': () => files(TOTAL),
  'entries within the file budget': () => files(40 * MiB),
  'entries past the file budget': () => files(80 * MiB),
  'entries that declare 10 bytes': () => files(80 * MiB, 10),
  'Markdown files': () => files(4 * MiB, 4 * MiB, 'md'),
  'many small entries': () => files(256 * KiB),
  'many small entries that declare 10 bytes': () => files(256 * KiB, 10),
  'nested archives within every budget': () => nested(40 * MiB, 3),
  'nested archives of Markdown': () => nested(4 * MiB, 30, 'md'),
  'a Specialist that declares 10 bytes': () =>
    rawZip({ 'specialist.json': '{}', ...repeated(20 * MiB, (index) => `${index}.txt`, swelling(20 * MiB, 10)) }),
}
