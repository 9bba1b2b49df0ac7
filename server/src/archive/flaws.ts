import type { Flaw } from '../open-science/listing'
import type { ZipEntry } from './directory'
import { hasKnownMethod } from './entry-data'

const METHODS: Record<number, string> = {
  9: 'Deflate64',
  12: 'bzip2',
  14: 'LZMA',
  93: 'Zstandard',
  95: 'xz',
  98: 'PPMd',
}

/** Why the data of an entry could not be had. */
export function flawOf(header: ZipEntry): Flaw {
  if (header.isEncrypted) return { kind: 'encrypted' }
  if (header.needsZip64) return { kind: 'zip64' }
  return hasKnownMethod(header) ? { kind: 'damaged' } : { kind: 'method', method: header.method }
}

/** A clause that follows the entry's name. */
export function describeFlaw(flaw: Flaw): string {
  switch (flaw.kind) {
    case 'encrypted':
      return 'is encrypted'
    case 'zip64':
      return 'is in the ZIP64 format'
    case 'damaged':
      return 'is damaged: its data is missing or cannot be unpacked'
    case 'method':
      return `is compressed with ${METHODS[flaw.method] ?? `method ${flaw.method}`}, and only store and deflate are read`
  }
}
