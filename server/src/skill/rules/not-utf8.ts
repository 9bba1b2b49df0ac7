import { wholeFile } from '../../core/diagnostic'
import { documentWith, skillWith } from '../../files/rules/examples'
import { type SkillRule, concernOf } from '../subject'

export const notUtf8: SkillRule = {
  code: 'skill/not-utf8',
  severity: 'error',
  summary: 'SKILL.md is not saved as UTF-8',
  why: 'Open-Science reads every file as UTF-8. In UTF-16 it finds no frontmatter at all. In an older encoding such as Windows-1252 the Skill imports with its accents destroyed, or is dropped from a Specialist. Only you know which older encoding it is, so reopen the file with it in your editor and save it as UTF-8.',
  example: { bad: skillWith({ text: documentWith(), encoding: 'utf16le' }), good: skillWith() },
  *check({ document: { source }, hosts }) {
    const concern = source.encoding !== 'utf-8' && concernOf(hosts, source.encoding === 'utf-16' ? 'utf16' : 'notUtf8')
    if (!concern) return
    if (source.obstacle) {
      const message = `This file ${source.obstacle}, so ${concern.effect}. Open it in the encoding that it has, check the text, and save it as UTF-8.`
      yield { at: wholeFile(source.file), hosts: concern.hosts, message }
      return
    }
    if (source.encoding === 'utf-16') {
      yield {
        at: wholeFile(source.file),
        hosts: concern.hosts,
        message: `This file is saved as UTF-16, so ${concern.effect}. Save it as UTF-8.`,
        fixes: [{ title: 'Save as UTF-8', safety: 'safe', action: { kind: 'saveAsUtf8', file: source.file } }],
      }
      return
    }
    const start = source.text.search(source.text.includes('\uFFFD') ? /\uFFFD/ : /[\x80-\uFFFF]|^$/)
    yield {
      at: start < 0 ? wholeFile(source.file) : source.at({ start, end: Math.min(start + 1, source.text.length) }),
      hosts: concern.hosts,
      message: `This character is not saved as UTF-8, so ${concern.effect}. Save the file as UTF-8.`,
    }
  },
}
