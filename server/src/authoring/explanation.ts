import type { Span } from '../core/diagnostic'
import { maskSecrets } from '../core/secrets'

export interface Explanation {
  span: Span
  /** In Markdown. */
  paragraphs: string[]
}

const MAX_SHOWN_LENGTH = 2048

const shorten = (text: string): string =>
  text.length > MAX_SHOWN_LENGTH ? `${text.slice(0, MAX_SHOWN_LENGTH)}…` : text

/**
 * What Markdown could take for a mark: the signs of links, emphasis, code and HTML, the start of a list or a rule, and
 * the sign that makes an address of plain text. Other punctuation is left, because Neovim shows each backslash.
 */
const MARK = /[!#$&*<>@[\\\]`|~]|(?<![a-z\d])_|_(?![a-z\d])|^[-+=]|(?<=^\d+)[.)]|:(?=\/)|(?<=www)\./gi

/** A user's text in Markdown: masked, on one line, and with every mark escaped, so that none makes a link or image. */
export const asText = (text: string): string =>
  shorten(maskSecrets(text).replace(/\s+/g, ' ').trim()).replace(MARK, '\\$&')

/** A user's text as a block of code, which it cannot close. */
export const asCodeBlock = (text: string): string =>
  `\`\`\`text\n${shorten(maskSecrets(text)).replaceAll('`', "'")}\n\`\`\``
