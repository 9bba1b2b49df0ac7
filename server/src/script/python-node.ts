import type { Span } from '../core/diagnostic'

/** `type` is a name from the grammar of `@lezer/python`. Keywords and punctuation are nodes too; comments and escapes are not. */
export interface PythonNode extends Span {
  type: string
  children: PythonNode[]
}
