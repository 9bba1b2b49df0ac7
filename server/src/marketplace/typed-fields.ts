import type { Span } from '../core/diagnostic'
import { messageOf } from '../core/errors'
import type { SkillDocument } from '../open-science/skill-document'
import { yamlLibrary } from '../syntax/yaml-document'
import { SKILL_LIMITS } from './policy'

/** A value as the marketplace reads it, where `2.0` is a number and `no` is text. */
export interface TypedField {
  label: string
  value: unknown
  span: Span
}

export interface TypedFields {
  /** Why the marketplace's parser refuses the block. It then has no fields. */
  fault?: { span: Span; reason: string }
  /** The first of these dotted keys that is present. */
  field: (...labels: string[]) => TypedField | undefined
}

export function readTypedFields({ source }: SkillDocument, block: Span): TypedFields {
  const { isAlias, isNode, isScalar, parseDocument } = yamlLibrary()
  const document = parseDocument(source.slice(block), { prettyErrors: false, logLevel: 'error' })
  const spanOf = (start: number, end: number): Span => {
    const length = source.text.slice(block.start + start, block.start + end).trimEnd().length
    return { start: block.start + start, end: block.start + start + length }
  }
  const broken = (fault: TypedFields['fault']): TypedFields => ({ fault, field: () => undefined })
  const [error] = document.errors
  if (error) return broken({ span: source.lineAt(block.start + error.pos[0]), reason: error.message })
  try {
    document.toJS({ maxAliasCount: SKILL_LIMITS.aliases })
  } catch (thrown) {
    return broken({ span: source.lineAt(block.start), reason: messageOf(thrown) })
  }

  function fieldAt(label: string): TypedField | undefined {
    const node = document.getIn(label.split('.'), true)
    if (!isNode(node) || !node.range) return undefined
    const resolved = isAlias(node) ? node.resolve(document) : node
    const span = spanOf(node.range[0], node.range[1])
    return {
      label,
      value: isScalar(resolved) ? resolved.value : resolved,
      span: span.end > span.start ? span : source.lineAt(span.start),
    }
  }
  return { field: (...labels) => labels.map(fieldAt).find(Boolean) }
}
