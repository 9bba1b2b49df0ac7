import { sizeBound } from '../archive/zip-size'
import { Refusal, UsageError } from '../core/errors'
import { type Target, isJudgedByModel } from '../core/target'
import { type FileTree, haveSameContent } from '../files/file-tree'
import { joinPath } from '../files/paths'
import { shapesFor } from '../judging/host-shape'
import { skillIn } from '../judging/judge-folder'
import { type Destination, packedName, withoutOwnArchives } from '../judging/own-archives'
import { contentOf, isTooDeepToWrap } from '../judging/planned-listing'
import type { Release } from '../open-science/release'
import { firstFreeName } from '../open-science/skill-name'
import { CHECKSUMS_NAME } from './checksums'
import { type Sources, allOf } from './sources'

/** One archive of Skills. */
export interface Part {
  /** The names of its Skills. */
  holds: string[]
  /** By their folders in the archive. */
  trees: Map<string, FileTree>
  /** Skills that are left out because one of these has the same name and content. */
  copies: { tree: FileTree; original: FileTree }[]
  /** The hosts that it goes to. */
  targets: readonly Target[]
}

export interface Layout {
  parts: Part[]
  unreadable: { root: string; error: unknown; targets: readonly Target[] }[]
}

export interface LayoutOptions extends Destination {
  /** Use as many archives as the budgets need. */
  split?: boolean
  /** Give each Skill an archive of its own. */
  each?: boolean
}

/** Lays out one Skill or many as `<name>/…`, wherever they lie on disk. It yields after each Skill. */
export function* layingOut(sources: Sources, release: Release, options: LayoutOptions): Generator<void, Layout> {
  const { roots, context } = sources
  const { each: isEach, into } = options
  const output = isEach && into !== undefined ? joinPath(into, CHECKSUMS_NAME) : options.output
  const split = isEach || options.split
  const layout: Layout = { parts: [], unreadable: [] }
  const takesOneSkill = isEach || shapesFor(context.targets).some(({ oneSkillOnly }) => oneSkillOnly)
  const namesakes = new Map<string, { tree: FileTree; part: Part }[]>()
  const folders = new Set<string>()
  const { bundle } = release.limits
  let room = { skills: 0, files: 0, bytes: 0 }

  for (const root of roots) {
    yield
    const targets = isEach ? allOf(sources.targetsOf(root)) : context.targets
    const isModelled = targets.some(isJudgedByModel)
    let tree: FileTree
    try {
      tree = withoutOwnArchives(skillIn(sources.treeOf(root)).tree, 'skill', { output, into })
    } catch (error) {
      if (error instanceof Refusal || error instanceof UsageError) throw error
      layout.unreadable.push({ root, error, targets })
      continue
    }
    const name = packedName(tree, isModelled)
    const earlier = namesakes.get(name) ?? []
    const original = earlier.find((other) => haveSameContent(other.tree, tree))
    if (original) {
      original.part.copies.push({ tree, original: original.tree })
      original.part.targets = allOf([...original.part.targets, ...targets])
      continue
    }
    const folder = firstFreeName(name, (taken) => folders.has(taken))
    folders.add(folder)

    const isBare = isModelled && isTooDeepToWrap(tree, release) && (split || roots.length === 1)
    const bytes = split ? sizeBound(contentOf(folder, tree)) : 0
    const fits = room.skills > 0 && tree.files.size <= room.files && bytes <= room.bytes && !isBare
    let part = layout.parts.at(-1)
    if (!part || (split && !fits)) {
      layout.parts.push((part = { holds: [], trees: new Map(), copies: [], targets }))
      const skills = isBare || takesOneSkill ? 1 : bundle.skills.limit
      room = { skills, files: bundle.files.limit, bytes: Math.min(bundle.size.limit, bundle.archiveSize.limit) }
    }
    room = { skills: room.skills - 1, files: room.files - tree.files.size, bytes: room.bytes - bytes }
    namesakes.set(name, [...earlier, { tree, part }])
    part.holds.push(folder)
    // Alone in its archive, a namesake needs a number only in the name of the file.
    part.trees.set(isBare ? '' : isEach ? name : folder, tree)
  }
  return layout
}
