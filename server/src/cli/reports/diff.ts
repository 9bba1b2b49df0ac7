import { FILE_HEADERS_ONLY, createTwoFilesPatch } from 'diff'
import { type FileChange, maskedText } from '../../workspace/fix'
import { colors, printable, showPath } from '../output'

/** A unified diff, with secrets masked on both sides. */
export function diffOf({ file, before, after }: FileChange): string {
  const path = showPath(file)
  const [from, to] = [before ? `a/${path}` : '/dev/null', `b/${path}`]
  const options = { context: 2, headerOptions: FILE_HEADERS_ONLY }
  return createTwoFilesPatch(
    from,
    to,
    before ? maskedText(file, before) : '',
    maskedText(file, after),
    undefined,
    undefined,
    options,
  )
}

export function diffLines(diff: string): string[] {
  return diff
    .replace(/\n$/, '')
    .split('\n')
    .map((line) => {
      // Tabs and Windows line ends stay, so that the diff still applies.
      const shown = line.replace(/[^\t\r]+|\r(?!$)/g, printable)
      const paint = /^(---|\+\+\+) /.test(line)
        ? colors.bold
        : { '+': colors.green, '-': colors.red, '@': colors.cyan }[line.charAt(0)]
      return paint ? paint(shown) : shown
    })
}
