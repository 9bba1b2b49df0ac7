import { MiB } from '../core/phrases'

export const isScriptName = (path: string): boolean => /\.(?:py|r|sh|bash|zsh|[cm]?js|ts|jl|pl|rb|ps1)$/i.test(path)

/** A larger script or data file was not written by hand, and reading it would hold up typing. */
export const MAX_HANDWRITTEN_BYTES = MiB

/** Of all the text in one package, this much is read. More would let an archive of a few megabytes take minutes. */
export const MAX_PACKAGE_TEXT = 16 * MiB
