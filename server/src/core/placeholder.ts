import type { Finding } from './rule'
import type { SourceText } from './source-text'

/** Marks the text that a scaffold leaves for the author to write. */
export const PLACEHOLDER = 'REPLACE ME'

export function* placeholdersIn(source: SourceText): Generator<Finding> {
  for (let start = source.text.indexOf(PLACEHOLDER); start >= 0; start = source.text.indexOf(PLACEHOLDER, start + 1)) {
    const at = source.at({ start, end: start + PLACEHOLDER.length })
    yield { at, message: 'This placeholder is still here. Write your own text in its place.' }
  }
}
