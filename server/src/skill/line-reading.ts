// What a host makes of a frontmatter when it gives up on the YAML and picks out lines.
import type { Reaction } from '../core/host'
import type { Host } from '../core/target'
import { type SkillDocument, entryFor, fieldOf } from '../open-science/skill-document'
import { indentOf, isBlankOrComment, linesOf } from '../syntax/yaml-lines'
import { readsFields } from './subject'

const KEYS = ['name', 'description'] as const
type Key = (typeof KEYS)[number]

const KEY = /^[ \t]*(name|description)[ \t]*:/i
const ANY_KEY = /^[ \t]*[\w-]+[ \t]*:/
const HAS_LINES_BELOW = /:\s*(?:[>|][-+]?\s*)?$|^\s*- /

interface Picked {
  value: string
  line: number
  /** It stands under another key, and is not merely indented by a slip. */
  isInner: boolean
}

/** A tag that only Open-Science's YAML lacks is no reason to give up. */
const picksLines = (host: Host, document: SkillDocument): boolean =>
  host.innerKeyWins !== undefined &&
  readsFields(host, document) &&
  (document.yamlFaults.some(({ kind }) => kind !== 'tag') ||
    KEYS.some((key) => typeof entryFor(document, key)?.value !== 'string'))

/** The last line with `key` counts, however far it is indented. Only a description runs on. */
function pick({ source, block }: SkillDocument, key: Key): Picked | undefined {
  const lines = block ? linesOf(source.text, block) : []
  const last = lines.findLast(({ text }) => KEY.exec(text)?.[1]?.toLowerCase() === key)
  if (!last) return undefined
  const index = lines.indexOf(last)
  const parent = lines.slice(0, index).findLast((line) => !isBlankOrComment(line) && indentOf(line) < indentOf(last))
  const parts = [last.text.replace(KEY, '').replace(/^\s*[>|][-+]?\s*$/, '')]
  for (const line of key === 'description' ? lines.slice(index + 1) : []) {
    const isSibling = indentOf(line) <= indentOf(last) && ANY_KEY.test(line.text)
    if (isSibling || KEY.test(line.text) || isBlankOrComment(line)) break
    parts.push(line.text)
  }
  const written = parts.map((part) => part.trim()).join(' ')
  return {
    value: written.trim().replace(/^(["'])(.*)\1$/, '$2'),
    line: source.position(last.start).line,
    isInner: parent !== undefined && HAS_LINES_BELOW.test(parent.text),
  }
}

/** The Skill's own name or description as `host` reads it. */
export function textFor(host: Host, document: SkillDocument, key: Key): string | undefined {
  const picked = picksLines(host, document) ? pick(document, key) : undefined
  return (picked && !picked.isInner ? picked.value : fieldOf(document, key))?.trim()
}

/** What `host` does with a line for `key` that stands under another key. */
export function reactionToInnerKey(host: Host, document: SkillDocument, key: Key): Reaction | undefined {
  const picked = picksLines(host, document) ? pick(document, key) : undefined
  const severity = picked?.isInner && picked.value !== fieldOf(document, key)?.trim() && host.innerKeyWins?.[key]
  return severity ? { severity, effect: `will take the Skill's ${key} from line ${picked.line}` } : undefined
}

/** What `host` does where YAML gives no text under `key`. */
export const reactionToAbsence = (host: Host, document: SkillDocument, key: Key): Reaction | undefined =>
  textFor(host, document, key)
    ? undefined
    : (reactionToInnerKey(host, document, key) ?? host.reacts[key === 'name' ? 'noName' : 'noDescription'])
