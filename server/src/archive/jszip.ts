// The build gives this module a file of its own, so it imports nothing of ours but types.
import JSZip from 'jszip'
import CompressedObject from 'jszip/lib/compressedObject'
import compressions from 'jszip/lib/compressions'
import type { PackedFile } from './compression'

/** The earliest date that ZIP can hold, so that the same files always give the same bytes. */
const DATE = new Date(Date.UTC(1980, 0, 1))

/**
 * An archive of content that is packed already, since Node's zlib is three times as fast as jszip's own.
 * jszip copies such content as it does the entries of an archive that it has loaded.
 */
export function zipOf(files: readonly PackedFile[]): JSZip.JSZipStreamHelper<Uint8Array> {
  const zip = new JSZip()
  for (const { name, bytes, size, checksum, isDeflated, executable } of files) {
    const compression = isDeflated ? 'DEFLATE' : 'STORE'
    // jszip would copy a `Buffer` byte by byte.
    const array = new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length)
    zip.file(name, new CompressedObject(bytes.length, size, checksum, compressions[compression], array), {
      date: DATE,
      createFolders: false,
      unixPermissions: executable ? 0o100755 : 0o100644,
      compression,
    })
  }
  return zip.generateInternalStream({ type: 'uint8array', platform: 'UNIX' })
}
