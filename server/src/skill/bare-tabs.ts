import type { Span } from '../core/diagnostic'
import { matchAt } from '../core/match-at'
import type { SkillDocument } from '../open-science/skill-document'
import type { YamlNode } from '../syntax/yaml-block'

const SPACE = /[ \t\r\n]*/y

/** Each run of white space with a tab in it, but for those in quotes, blocks of text and comments. */
export function* tabsOutsideText({ source, block, yamlRoot }: SkillDocument): Generator<Span> {
  if (!block || !yamlRoot) return
  const textEnds = new Map<number, number>()
  const visit = ({ start, end, value, children }: YamlNode): void => {
    if (typeof value !== 'string') return children.forEach(visit)
    // A block of text keeps the blank lines after it.
    const blank = /[|>]/.test(source.text.charAt(start)) ? matchAt(SPACE, source.text, end)?.[0] : ''
    if (end > start) textEnds.set(start, end + (blank?.length ?? 0))
  }
  visit(yamlRoot)
  const token = /[ \t]+|(?<!\S)#.*|["'|>]/g
  token.lastIndex = block.start
  for (let found; (found = token.exec(source.text)) && found.index < block.end;) {
    if (/^ *\t/.test(found[0])) yield { start: found.index, end: token.lastIndex }
    else token.lastIndex = textEnds.get(found.index) ?? token.lastIndex
  }
}
