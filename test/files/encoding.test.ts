import { expect, it } from 'vitest'
import { checkBox, fixed } from '../support/check'
import { skillText, templateText } from '../support/samples'

const utf16 = (text) => Buffer.from(text, 'utf16le')
const utf32 = (text) => Buffer.from(Uint32Array.from(text, (letter) => letter.codePointAt(0)).buffer)
const FILES = { 'count/SKILL.md': skillText('count', 'Un café, 数据 🧫.\n'), 'freezer.json': templateText() }

for (const [file, text] of Object.entries(FILES)) {
  const marked = `\uFEFF${text}`

  it.each([
    ['UTF-16LE', utf16(marked)],
    ['UTF-16BE', utf16(marked).swap16()],
  ])(`converts ${file} from %s`, (_, bytes) => expect(fixed({ [file]: bytes }).text(file)).toBe(text))

  it.each([
    ['UTF-32LE', utf32(marked), /UTF-32/],
    ['UTF-32BE', utf32(marked).swap32(), /UTF-32/],
    ['UTF-16 with no mark', utf16(text), /zero bytes/],
    ['UTF-16 cut short', utf16(marked).subarray(0, -1), /cut short/],
    ...['more\n', 'more!\n', 'more', 'one\ntwo\n', 'café\n'].map((tail) => [
      `UTF-16 and then ${JSON.stringify(tail)}`,
      Buffer.concat([utf16(marked), Buffer.from(tail)]),
      /another encoding/,
    ]),
  ])(`leaves ${file} alone in %s, and names the cause`, (_, bytes, cause) => {
    const box = fixed({ [file]: bytes }, { unsafe: true })
    expect(box.bytes(file)).toEqual(bytes)
    expect(checkBox(box).diagnostics).toMatchObject([{ message: expect.stringMatching(cause), fixes: [] }])
  })
}
