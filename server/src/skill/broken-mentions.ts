import type { Fix, Place } from '../core/diagnostic'
import { memoize } from '../core/lazy'
import type { SourceText } from '../core/source-text'
import { type FileTree, sourceOf } from '../files/file-tree'
import type { TreeFile } from '../files/tree-file'
import { type Mention, brokenMentionsIn, isMarkdown, rewrite } from './mentions'

export interface BrokenMention extends Mention {
  source: SourceText
}

/** Unsaved text changes no listing, so while one file is typed in, the others keep their result. */
const known = new WeakMap<TreeFile, { listing: FileTree['omitted']; mentions: BrokenMention[] }>()

const allBroken = memoize((tree: FileTree): BrokenMention[] =>
  [...tree.files].flatMap(([path, file]) => {
    if (file.size === 0 || !isMarkdown(path)) return []
    const earlier = known.get(file)
    if (earlier?.listing === tree.omitted) return earlier.mentions
    const source = readableSource(tree, path)
    const mentions = source ? brokenMentionsIn(tree, path, source).map((mention) => ({ ...mention, source })) : []
    known.set(file, { listing: tree.omitted, mentions })
    return mentions
  }),
)

/** A file that cannot be read has a rule of its own. */
export function readableSource(tree: FileTree, path: string): SourceText | undefined {
  try {
    return sourceOf(tree, path)
  } catch {
    return undefined
  }
}

/** The paths of one kind of fault, in all of a Skill's Markdown. */
export const brokenMentions = (tree: FileTree, status: Mention['status']): BrokenMention[] =>
  allBroken(tree).filter((mention) => mention.status === status)

export const placeOfMention = ({ source, span }: BrokenMention): Place => source.at(span)

export function pointTo(mention: BrokenMention, target: string, safety: Fix['safety']): Fix {
  const text = rewrite(mention, target)
  return { title: `Change to ${text}`, safety, edits: [mention.source.replace(mention.span, text)] }
}
