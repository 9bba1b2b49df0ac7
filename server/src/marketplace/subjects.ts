import { wholeFile } from '../core/diagnostic'
import type { Finding, Rule } from '../core/rule'
import type { FileTree } from '../files/file-tree'
import { joinPath } from '../files/paths'
import type { SkillDocument } from '../open-science/skill-document'
import type { Specialist } from '../specialist/specialist'
import type { CommittedFile } from './committed-files'
import type { FileFault } from './file-faults'
import type { TypedFields } from './typed-fields'

/** A Skill or a Specialist, as a marketplace would get it. */
export interface Offered {
  tree: FileTree
  /** The file that stands for the whole. */
  mainFile: string
  files: CommittedFile[]
  /** What any error leads to, as a clause. */
  refusal: string
}

export interface OfferedSkill extends Offered {
  document: SkillDocument
  /** Undefined where another fault keeps the marketplace from the fields. */
  typed: TypedFields | undefined
}

export interface OfferedSpecialist extends Offered {
  specialist: Specialist
}

export type OfferedSkillRule = Rule<OfferedSkill>
export type OfferedSpecialistRule = Rule<OfferedSpecialist>

export const SKILL_REFUSED = 'the marketplace will refuse this Skill'
export const SPECIALIST_REFUSED = 'the marketplace will refuse this Specialist'

export const tellFileFault = ({ tree, mainFile, refusal }: Offered, { path, cause, remedy }: FileFault): Finding => ({
  at: wholeFile(path === '' ? mainFile : joinPath(tree.root, path)),
  message: `${cause}, so ${refusal}. ${remedy}`,
})
