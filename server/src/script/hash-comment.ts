import { FAILSAFE_SCHEMA, dump, loadAll } from 'js-yaml'
import type { SyntaxNode } from 'unbash'
import type { FencedLine } from '../syntax/markdown-comment'
import { shellParser } from './parsers'
import { STRING_OR_COMMENT } from './python-outline'

/** Whether a `#` line above this one would be a comment, and no part of a string, a here-document or a command. */
export function takesHashComment(line: FencedLine): boolean {
  const { language, codeAbove } = line
  if (codeAbove.trimEnd().endsWith('\\')) return false
  if (/^(?:(?:ba|z)?sh|shell|console)$/.test(language)) return !endsInShellText(codeAbove)
  if (/^(?:python|r)$/.test(language)) return !/["']/.test(codeAbove.replace(STRING_OR_COMMENT, ''))
  return /^ya?ml$/.test(language) && keepsYamlValues(line)
}

export const hashCommentIndent = ({ code }: FencedLine): string => /^[ \t]*/.exec(code)?.[0] ?? ''

function endsInShellText(script: string): boolean {
  const { parse, forEachChild } = shellParser()
  let isInText = false
  const visit = (node: SyntaxNode): void => {
    const span =
      node.type === 'HereDoc' ? node.body : node.type === 'Word' || node.type === 'Assignment' ? node : undefined
    if (span && span.end > script.length) isInText = true
    else forEachChild(node, visit)
  }
  visit(parse(`${script}#\n`))
  return isInText
}

function keepsYamlValues(line: FencedLine): boolean {
  const { codeAbove, code } = line
  // Written out, an alias stays one. A comparison of the values would follow each, in exponential time.
  const valuesOf = (yaml: string): string => dump(loadAll(yaml, null, { schema: FAILSAFE_SCHEMA }))
  try {
    return valuesOf(codeAbove + code) === valuesOf(`${codeAbove}${hashCommentIndent(line)}#\n${code}`)
  } catch {
    return false
  }
}
