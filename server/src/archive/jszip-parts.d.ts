// jszip ships no types for these. Its version is pinned, and test/archive reads back what it writes.

declare module 'jszip/lib/compressions' {
  const compressions: Record<'STORE' | 'DEFLATE', object>
  export default compressions
}

declare module 'jszip/lib/compressedObject' {
  /** Typed as the content that it stands in for. */
  const CompressedObject: new (
    packedSize: number,
    size: number,
    checksum: number,
    compression: object,
    bytes: Uint8Array,
  ) => Uint8Array
  export default CompressedObject
}
