import type { Fix } from '../core/diagnostic'
import { isUsableName, suggestName } from '../open-science/skill-name'
import { fixWith, setName } from './edits'
import type { SkillSubject } from './subject'

/** Characters that take no room, such as the zero-width space that comes with text copied from a web page. */
export const INVISIBLE = /\p{Default_Ignorable_Code_Point}/gu

export function isNameTaken({ builtIns, catalog, tree, placement }: SkillSubject, name: string): boolean {
  if (builtIns.skills.has(name)) return true
  return placement !== 'bundled' && catalog.named('skill', name).some(({ path, owner }) => path !== tree.root && !owner)
}

/** A new name is a guess, so it is unsafe. One that would repeat a name is left to the editor. */
export function nameFixes(
  skill: SkillSubject,
  written: string,
  isAccepted: (name: string) => boolean = () => true,
): Fix[] {
  const { folderName, document, placement } = skill
  const ofFolder = folderName !== null && isUsableName(folderName) ? folderName : undefined
  const own = placement === 'bundled' ? undefined : suggestName(written.replace(INVISIBLE, ''))
  const names = [...new Set([own, ofFolder ?? (own ? undefined : suggestName(folderName ?? ''))])]
    .filter((name) => name !== undefined)
    .filter(isAccepted)
  return names.flatMap((name, index) => {
    const isClear = index === 0 && !isNameTaken(skill, name) && (placement !== 'bundled' || name === folderName)
    return fixWith(`Set the name to "${name}"`, isClear ? 'unsafe' : 'manual', setName(document, name))
  })
}
