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

/** A user's text in Markdown: masked, on one line, and with every mark escaped, so that none makes a link or image. */
export const asText = (text: string): string =>
  shorten(maskSecrets(text).replace(/\s+/g, ' ').trim()).replace(/[!-/:-@[-`{-~]/g, '\\$&')

/** A user's text as a block of code, which it cannot close. */
export const asCodeBlock = (text: string): string =>
  `\`\`\`text\n${shorten(maskSecrets(text)).replaceAll('`', "'")}\n\`\`\``
