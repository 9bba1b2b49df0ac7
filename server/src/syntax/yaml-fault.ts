import type { Safety, Span } from '../core/diagnostic'

export interface Repair {
  title: string
  safety: Safety
  changes: { span: Span; text: string }[]
}

/** Why a block is not YAML, in the author's terms and not the parser's. */
export interface YamlFault {
  kind: 'unquoted' | 'repeated-key' | 'tab' | 'tag' | 'syntax'
  /** The text of an `unquoted` value, since some hosts quote some of them by themselves. */
  value?: { raw: string; isNested: boolean }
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
