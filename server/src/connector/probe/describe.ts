import { maskWords } from '../own-secrets'
import type { Template } from '../template'

/** Quoted where it could be misread, and with every invisible character written out. */
const shownWord = (word: string): string =>
  /^[\w@%+=:,./\\*-]+$/.test(word)
    ? word
    : JSON.stringify(word).replace(/[^\S ]|\p{C}/gu, (hidden) => `\\u{${hidden.codePointAt(0)?.toString(16)}}`)

/** The exact command, or the URL, that a probe would use. Only the values of secrets are starred out. */
export const targetOf = ({ transport, command = '', args = [], url = '' }: Template): string =>
  transport === 'stdio'
    ? maskWords([command, ...args])
        .map(shownWord)
        .join(' ')
    : maskWords([new URL(url).href]).join('')
