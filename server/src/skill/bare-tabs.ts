import type { Span } from '../core/diagnostic'
import type { SkillDocument } from '../open-science/skill-document'
import type { YamlNode } from '../syntax/yaml-block'

/** Each run of white space with a tab in it, but for those in quotes, blocks of text and comments. */
export function* tabsOutsideText({ source, block, yamlRoot }: SkillDocument): Generator<Span> {
  if (!block || !yamlRoot) return
  const textEnds = new Map<number, number>()
  const visit = ({ start, end, children }: YamlNode): void => {
    if (children.length > 0) children.forEach(visit)
    else if (end > start) textEnds.set(start, /[|>]/.test(source.text.charAt(start)) ? source.lineAt(end).end : end)
  }
  visit(yamlRoot)
  const token = /[ \t]+|(?<!\S)#.*|["'|>]/g
  token.lastIndex = block.start
  for (let found; (found = token.exec(source.text)) && found.index < block.end;) {
    if (/^ *\t/.test(found[0])) yield { start: found.index, end: token.lastIndex }
    else token.lastIndex = textEnds.get(found.index) ?? token.lastIndex
  }
}
