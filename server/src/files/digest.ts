/** The SHA-256 of the pieces, in hexadecimal. */
export function sha256(pieces: Iterable<Buffer | string>): string {
  // Loaded here because most checks hash nothing, and the module takes 5 ms to load.
  const hash = process.getBuiltinModule('node:crypto').createHash('sha256')
  for (const piece of pieces) hash.update(piece)
  return hash.digest('hex')
}
