import type { Target } from './target'

/** A file of an example, as data, so that a page can describe it and a test can write it. */
export type Sample =
  | string
  | { text: string; encoding: 'utf16le' | 'latin1' }
  /** `before`, then `repeat` as many `times`, then `after`. */
  | { before?: string; repeat: string; times: number; after?: string }
  /** As many small files, numbered where the path has a `*`. */
  | { copies: number }
  | { linkTo: string }
  /** An archive entry with something wrong in its header or data. */
  | { text: string; flaw: 'checksum' | 'size' | 'encrypted' | 'method' | 'data' }

export type Samples = Record<string, Sample>

export interface Example {
  bad: Samples
  good: Samples
  targets?: Target[]
  /** Run `preview` on the files packed into one archive, or on the one file given, in place of `check`. */
  preview?: 'packed' | 'file'
}
