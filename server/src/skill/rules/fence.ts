import type { Fix, Span } from '../../core/diagnostic'
import type { Finding } from '../../core/rule'
import type { Host } from '../../core/target'
import { documentWith, skillWith } from '../../files/rules/examples'
import type { SkillDocument } from '../../open-science/skill-document'
import { type FenceFault, codeFenceAround } from '../../syntax/fence'
import { endOfKeys } from '../../syntax/yaml-lines'
import { fixWith } from '../edits'
import { type SkillRule, concernOf, reactionToFence } from '../subject'

export const fence: SkillRule = {
  code: 'skill/fence',
  severity: 'error',
  summary: 'The frontmatter does not open or close with a line of exactly `---`',
  why: 'Open-Science sees a frontmatter only if the very first line is `---`, with nothing before or after it, and a later line starts with `---`. Otherwise it finds no fields, and says only that the Skill has no name. Codex, Gemini CLI and the marketplace also need the closing line to be exactly `---`.',
  example: { bad: skillWith(`\n${documentWith()}`), good: skillWith() },
  *check({ document, hosts }) {
    const { fault, source } = document
    yield* longClosingLine(document, hosts)
    if (!fault || fault.kind === 'missing') return
    const concern = concernOf(hosts, (host) => reactionToFence(host, document))
    if (!concern) return
    const { cause, remedy, fixes } = explain(document, fault)
    const span = fault.kind === 'unclosed' ? (fault.nearMiss ?? fault.span) : fault.span
    yield { at: source.at(span), hosts: concern.hosts, message: `${cause}, so ${concern.effect}. ${remedy}`, fixes }
  },
}

function* longClosingLine({ source, block, bodyStart }: SkillDocument, hosts: Host[]): Generator<Finding> {
  if (!block || !hosts.some(({ reacts }) => reacts.longClosingFence)) return
  const line = source.lineAt(bodyStart - 1)
  const written = source.slice(line).trimEnd()
  const concern = concernOf(hosts, written === '---' ? 'spaceAfterClosingFence' : 'longClosingFence')
  if (!concern || source.slice(line) === '---') return
  yield {
    at: source.at(line),
    hosts: concern.hosts,
    message: `This closing line is not exactly "---", so ${concern.effect}. Leave three hyphens and nothing else.`,
    fixes: /^-+$/.test(written) ? fixWith('Write exactly "---"', 'safe', [source.replace(line, '---')]) : [],
  }
}

/** What stands around the block is mostly the chat's own words. Only the author can tell, so `--fix` keeps it. */
function keepOnlyBlock({ source, bodyStart }: SkillDocument, [opening, closing]: Span[]): Fix[] {
  if (!opening || !closing) return []
  const holdsInstructions = source.slice({ start: bodyStart, end: closing.start }).trim() !== ''
  const end = holdsInstructions ? source.text.length : closing.end
  const isAlone = (source.text.slice(0, opening.start) + source.text.slice(closing.end, end)).trim() === ''
  const edits = [source.replace({ start: 0, end: opening.end }, ''), source.replace({ ...closing, end }, '')]
  const title = holdsInstructions
    ? 'Keep only what is inside the block of code'
    : 'Take it out of the block, and remove the text above'
  return isAlone ? [] : fixWith(title, 'manual', edits)
}

function explain(
  document: SkillDocument,
  fault: Exclude<FenceFault, { kind: 'missing' }>,
): { cause: string; remedy: string; fixes: Fix[] } {
  const { source, block, bodyStart } = document
  const exactly = (span: Span): Fix[] =>
    fixWith('Write exactly "---"', /#/.test(source.slice(span)) ? 'unsafe' : 'safe', [source.replace(span, '---')])
  if (fault.kind === 'inexact' || fault.kind === 'spaced') {
    const cause =
      source.slice(fault.span).trim() === '---'
        ? 'This line has a space beside its "---"'
        : 'This line is not exactly "---"'
    return { cause, remedy: 'Leave three hyphens and nothing else.', fixes: exactly(fault.span) }
  }
  if (fault.kind === 'doubled') {
    const fixes = fixWith('Remove the second "---"', 'safe', [source.replace(fault.span, '')])
    return { cause: 'This second "---" leaves the frontmatter empty', remedy: 'Remove it.', fixes }
  }
  if (fault.kind === 'emptied') {
    const fixes = fixWith('Remove these lines', 'unsafe', [source.replace(fault.span, '')])
    return { cause: 'These lines close the frontmatter before its first key', remedy: 'Remove them.', fixes }
  }
  if (fault.kind === 'late') {
    const remove = source.replace(fault.span, '')
    const remedy = 'The first line must be "---".'
    if (fault.blank)
      return {
        cause: 'There is a blank line before the frontmatter',
        remedy,
        fixes: fixWith('Remove the blank lines', 'safe', [remove]),
      }
    const fenceLines = codeFenceAround(source.text, fault.span, bodyStart)
    if (fenceLines.length > 0)
      return {
        cause: 'The frontmatter is inside a block of code, as a chat shows it',
        remedy: `${remedy} Remove the lines that open and close that block.`,
        fixes: [
          ...keepOnlyBlock(document, fenceLines),
          ...fixWith(
            'Take it out of the block of code',
            'unsafe',
            fenceLines.map((span) => source.replace(span, '')),
          ),
        ],
      }
    const lineEnd = /[\r\n]/.test(source.text.charAt(bodyStart - 1)) ? '' : source.eol
    const moved = block ? [remove, source.insert(bodyStart, lineEnd + source.slice(fault.span))] : []
    return {
      cause: 'This text comes before the frontmatter',
      remedy,
      fixes: fixWith('Move it below the frontmatter', 'unsafe', moved),
    }
  }
  if (fault.nearMiss) {
    return {
      cause: 'This line does not close the frontmatter',
      remedy: 'Write "---" in the first column.',
      fixes: exactly(fault.nearMiss),
    }
  }
  const end = endOfKeys(source.text, bodyStart) ?? fault.span.end
  return {
    cause: 'This frontmatter is never closed',
    remedy: 'Add a line "---" after its last key.',
    fixes: fixWith('Close the frontmatter', 'unsafe', [source.insert(end, `${source.eol}---`)]),
  }
}
