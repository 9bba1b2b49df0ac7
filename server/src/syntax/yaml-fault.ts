import type { Span } from '../core/diagnostic'
import type { Repair } from './repair'

/** Why a block is not YAML, in the author's terms and not the parser's. */
export interface YamlFault {
  kind: 'unquoted' | 'repeated-key' | 'tab' | 'tag' | 'conflict' | 'syntax'
  /** The text of an `unquoted` value, since some hosts quote some of them by themselves. */
  value?: { raw: string; isNested: boolean; isBesideKey: boolean }
  span: Span
  /** A clause, such as `The ": " here breaks the YAML`. */
  cause: string
  remedy: string
  key?: string
  repairs: Repair[]
}
