// The fields of ZIP's directory that are read or set here rather than by a library, as offsets into their records.

export const END_RECORD = {
  signature: Buffer.from('PK\x05\x06', 'latin1'),
  bytes: 22,
  disk: 4,
  entriesOnDisk: 8,
  entries: 10,
  directorySize: 12,
  directoryStart: 16,
} as const

export const ENTRY_RECORD = { bytes: 46, packedSize: 20, size: 24, lengths: [28, 30, 32], headerOffset: 42 } as const

/** With its name, extra fields and comment. */
export const entryRecordLength = (directory: Buffer, at: number): number =>
  ENTRY_RECORD.lengths.reduce<number>((sum, field) => sum + directory.readUInt16LE(at + field), ENTRY_RECORD.bytes)
