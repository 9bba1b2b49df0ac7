import type { Fix, Place } from '../core/diagnostic'
import { memoize } from '../core/lazy'
import type { Finding } from '../core/rule'
import type { SourceText } from '../core/source-text'
import type { FileTree } from '../files/file-tree'
import { relativePath } from '../files/paths'
import type { TreeFile } from '../files/tree-file'
import { documentOf } from '../open-science/skill-verdict'
import { type Mention, brokenMentionsIn, rewrite } from './mentions'
import { isForPeople, markdownOf } from './skill-texts'

export interface BrokenMention extends Mention {
  source: SourceText
}

/** Unsaved text changes no listing, so while one file is typed in, the others keep their result. */
const knownOf = memoize<TreeFile, { listing?: FileTree['omitted']; mentions: BrokenMention[] }>(() => ({
  mentions: [],
}))

/** It names files that are gone. A `history.md` may be about the Skill's subject, so that is checked. */
const CHANGELOG = /(?:^|\/)changelog\.md$/i

const allBroken = memoize((tree: FileTree): BrokenMention[] =>
  markdownOf(tree).flatMap(({ path, file, source }) => {
    if (CHANGELOG.test(path)) return []
    const known = knownOf(file)
    if (known.listing !== tree.omitted)
      known.mentions = brokenMentionsIn(tree, path, source).map((mention) => ({ source, ...mention }))
    known.listing = tree.omitted
    return known.mentions
  }),
)

/** The paths of one kind of fault, in all of a Skill's Markdown. */
export const brokenMentions = (tree: FileTree, status: Mention['status']): BrokenMention[] =>
  allBroken(tree).filter((mention) => mention.status === status)

/** A README and the like may speak of the repository, and mislead the agent only if `SKILL.md` sends it there. */
export function softenedForPeople(tree: FileTree, { source }: BrokenMention, finding: Finding): Finding {
  const path = relativePath(tree.root, source.file)
  const isAside = isForPeople(path) && !path.startsWith('references/') && !documentOf(tree)?.source.text.includes(path)
  return isAside ? { ...finding, severity: 'info' } : finding
}

export const placeOfMention = ({ source, span }: BrokenMention): Place => source.at(span)

export function pointTo(mention: BrokenMention, target: string, safety: Fix['safety']): Fix {
  const text = rewrite(mention, target)
  return { title: `Change to ${text}`, safety, edits: [mention.source.replace(mention.span, text)] }
}
