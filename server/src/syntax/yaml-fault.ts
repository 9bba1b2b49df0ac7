import type { Safety, Span } from '../core/diagnostic'

export interface Repair {
  title: string
  safety: Safety
  changes: { span: Span; text: string }[]
}

/** Why a block is not YAML, in the author's terms and not the parser's. */
export interface YamlFault {
  kind: 'colon' | 'unquoted' | 'repeated-key' | 'syntax'
  span: Span
  /** A clause, such as `The ": " here breaks the YAML`. */
  cause: string
  remedy: string
  key?: string
  repairs: Repair[]
}

export const repair = (title: string, safety: Safety, span: Span, text: string): Repair => ({
  title,
  safety,
  changes: [{ span, text }],
})

export const spanAt = (start: number, length: number): Span => ({ start, end: start + length })
