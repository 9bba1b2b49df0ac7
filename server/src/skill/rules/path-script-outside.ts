import { groupBy } from '../../core/group-by'
import type { FileTree } from '../../files/file-tree'
import { baseName, isWithin } from '../../files/paths'
import { skillSaying } from '../../files/rules/examples'
import { neighbourWith } from '../neighbours'
import { type Reach, reachesOf } from '../script-reach'
import { textsOf } from '../skill-texts'
import type { SkillRule } from '../subject'

const sourcing = (path: string): string => `#!/bin/sh\n. "$(dirname "$0")/${path}"\n`

export const pathScriptOutside: SkillRule = {
  code: 'path/script-outside',
  severity: 'warning',
  summary: 'A script reaches outside the Skill',
  why: "Only the Skill's own folder is installed, so whatever a script finds above that folder is on your machine alone. Skillwright follows the paths that a Python, shell or JavaScript file builds from its own location. A Skill in the same bundle is fine. You get only a hint if the path leads to a Skill beside this one, if the script creates that place or only tests for it, or if it reads nothing from there.",
  example: {
    bad: skillSaying('Run `scripts/go.sh`.', { 'scripts/go.sh': sourcing('../../common/env.sh') }),
    good: skillSaying('Run `scripts/go.sh`.', { 'scripts/go.sh': sourcing('env.sh'), 'scripts/env.sh': 'UNIT=mg\n' }),
  },
  *check(skill) {
    const { tree } = skill
    for (const { kind, path, file, source } of textsOf(tree)) {
      if (kind !== 'script' || /(?:^|\/)tests?[/_]/.test(path)) continue
      for (const { span, target, isNeeded } of destinations(tree, reachesOf(path, file))) {
        const neighbour = neighbourWith(skill, target)
        if (neighbour?.isBundled) continue
        const place = isOnlyAbove(target) ? "a folder above the Skill's own" : target
        yield {
          at: source.at(span),
          subject: target,
          severity: neighbour || !isNeeded ? 'info' : undefined,
          message: neighbour
            ? `This leads to ${target}, so the script will work only where "${neighbour.folder}" is installed too. Ship the two together, or copy the file in.`
            : `This leads to ${place}, which will not be there once the Skill is installed. Keep what the script reads inside the Skill, and let it write to the working folder.`,
        }
      }
    }
  },
}

const isOnlyAbove = (target: string): boolean => baseName(target) === '..'

/** Where the script ends up outside the Skill: each place once, and none that it only passes through. */
function destinations(tree: FileTree, reaches: Reach[]): (Reach & { isNeeded: boolean })[] {
  const outside = reaches.filter(({ target }) => isWithin('..', target))
  const named = outside.filter(({ target }) => !isOnlyAbove(target))
  const byPlace = groupBy(
    named.length > 0 ? named : outside,
    ({ target }) => /^(?:\.\.\/)+(?!\.\.$)[^/]+/.exec(target)?.[0],
  )
  byPlace.delete(`../${baseName(tree.root)}`)
  return [...byPlace.values()].flatMap((group) => {
    const needed = group.find(
      ({ target, isImport }) => !isOnlyAbove(target) && (isImport || baseName(target).includes('.')),
    )
    const shown = needed ?? group[0]
    return shown ? { ...shown, isNeeded: !!needed && !group.some(({ isOptional }) => isOptional) } : []
  })
}
