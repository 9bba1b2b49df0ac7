// A ZIP writer that writes what it is told, so that a test can hold the faults that real tools refuse to make.
import { crc32, deflateRawSync } from 'node:zlib'

export interface RawEntry {
  data: string | Buffer
  method?: number
  flags?: number
  mode?: number
  /** What to declare, or to store, in place of the truth. */
  size?: number
  checksum?: number
  packed?: Buffer
  rawName?: Buffer
}

type Content = string | Buffer | RawEntry

/** Takes pairs where a name must come twice. */
export function rawZip(entries: Record<string, Content> | [string, Content][]): Buffer {
  const [bodies, listing]: [Buffer[], Buffer[]] = [[], []]
  const pairs = Array.isArray(entries) ? entries : Object.entries(entries)
  let offset = 0
  for (const [path, content] of pairs) {
    const entry = typeof content === 'string' || Buffer.isBuffer(content) ? { data: content } : content
    const { method = 8, flags = 0, mode = 0o100644, rawName: name = Buffer.from(path) }: RawEntry = entry
    const data = Buffer.from(entry.data)
    const packed = entry.packed ?? (method === 8 ? deflateRawSync(data) : data)

    const local = Buffer.alloc(30)
    local.write('PK\x03\x04\x14', 'latin1')
    local.writeUInt16LE(0x800 | flags, 6)
    local.writeUInt16LE(method, 8)
    local.writeUInt16LE(0x21, 12)
    local.writeUInt32LE(entry.checksum ?? crc32(data), 14)
    local.writeUInt32LE(packed.length, 18)
    local.writeUInt32LE(entry.size ?? data.length, 22)
    local.writeUInt16LE(name.length, 26)
    bodies.push(local, name, packed)

    const central = Buffer.alloc(46)
    central.write('PK\x01\x02\x14\x03', 'latin1')
    local.copy(central, 6, 4)
    central.writeUInt16LE(mode, 40)
    central.writeUInt32LE(offset, 42)
    listing.push(central, name)
    offset += local.length + name.length + packed.length
  }
  const directory = Buffer.concat(listing)
  const end = Buffer.alloc(22)
  end.write('PK\x05\x06', 'latin1')
  for (const at of [8, 10]) end.writeUInt16LE(pairs.length, at)
  end.writeUInt32LE(directory.length, 12)
  end.writeUInt32LE(offset, 16)
  return Buffer.concat([...bodies, directory, end])
}

/** An archive in memory, as the reader takes one. */
export const bufferSource = (bytes: Buffer) => ({
  size: bytes.length,
  view: (position: number, length: number) => bytes.subarray(position, position + length),
})
