import type { Fix } from '../../core/diagnostic'
import { nearest } from '../../core/nearest'
import { quote } from '../../core/phrases'
import type { Finding } from '../../core/rule'
import { changeValueFix } from '../../json/fixes'
import { removeValue } from '../../syntax/json-edits'
import { type ListKey, type Specialist, listedIn } from '../specialist'

interface References {
  key: ListKey
  /** Completes `"x" is …`. */
  problem: string
  isKnown: (name: string) => boolean
  /** Called only after an unknown name is found. */
  knownNames: () => string[]
  /** A sentence on what the name refers to, where it is not simply misspelt. */
  explain: (name: string) => string | undefined
}

const MACHINE_ID = /[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/i

export function* unknownReferences(specialist: Specialist, references: References): Generator<Finding> {
  const { key, problem, isKnown, knownNames, explain } = references
  const document = specialist.profile?.document
  if (!document?.root) return
  const listed = listedIn(specialist, key)
  for (const [name, index] of listed) {
    if (isKnown(name)) continue
    const path = [key, index]
    const explanation = MACHINE_ID.test(name)
      ? 'This looks like an id that is valid on one computer only. Use the name.'
      : explain(name)
    const meant = explanation ? undefined : nearest(name.trim(), knownNames())
    const hint = explanation ?? (meant && `Did you mean "${meant}"?`)
    const fixes: Fix[] = [{ title: `Remove ${quote(name)}`, safety: 'manual', edits: removeValue(document, path) }]
    if (meant && !listed.has(meant)) fixes.unshift(changeValueFix(document, path, meant, 'unsafe'))
    yield {
      at: document.source.at(document.valueSpan(path)),
      subject: name,
      message: `${quote(name)} is ${problem}, so Open-Science will ignore it unless the receiver has it installed.${hint ? ` ${hint}` : ''}`,
      fixes,
    }
  }
}
