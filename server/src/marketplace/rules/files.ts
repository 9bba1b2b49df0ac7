import { deflateRawSync } from 'node:zlib'
import { zipSizeAgainst } from '../../archive/zip-size'
import { KiB, formatSize, quotePath } from '../../core/phrases'
import type { Rule } from '../../core/rule'
import { statOrNothing } from '../../files/disk-file'
import { joinPath } from '../../files/paths'
import { type FileFault, TOP_OF_REPOSITORY, linkFaults, pathFaults, sizeFaults } from '../file-faults'
import { SKILL_LIMITS, SPECIALIST_LIMITS } from '../policy'
import { type Offered, type OfferedSkillRule, type OfferedSpecialistRule, tellFileFault } from '../subjects'
import { licensedSkill, skillExample, specialistExample } from './samples'

export const link: Rule<Offered> = {
  code: 'marketplace/link',
  severity: 'error',
  summary: 'The package holds a symbolic link or a submodule',
  why: 'Both marketplaces take ordinary files only. They read what is committed, so it does not help that an archive would hold a copy.',
  example: skillExample(licensedSkill({ 'notes.txt': 'Notes.', 'latest.txt': { linkTo: 'notes.txt' } })),
  check: (offered) => [...linkFaults(offered.files)].map((fault) => tellFileFault(offered, fault)),
}

export const path: OfferedSkillRule = {
  code: 'marketplace/path',
  severity: 'error',
  summary: 'The Skill marketplace refuses a file for its name or place',
  why: "It refuses a Skill that is the top of its repository, a name that Windows cannot hold, two paths that differ only in letter case, a deeper `SKILL.md` in any case, the app's own records, and a file under more than 7 folders. It reads all that is committed, so dot files count, and so does what `.skillignore` names.",
  example: skillExample(licensedSkill({ 'demo/skill.md': 'An example.' })),
  *check(offered) {
    const { onDisk, root } = offered.tree
    if (onDisk && statOrNothing(joinPath(root, '.git'))) yield tellFileFault(offered, TOP_OF_REPOSITORY)
    for (const fault of pathFaults(offered.files)) yield tellFileFault(offered, fault)
  },
}

export const skillTooLarge: OfferedSkillRule = {
  code: 'marketplace/skill-too-large',
  severity: 'error',
  summary: 'The Skill exceeds a limit of the Skill marketplace',
  why: 'It takes 16,384 files, 50 MiB in one file and 4 MiB in `SKILL.md`. The whole may be 128 MiB, and 64 MiB as an archive.',
  *check(offered) {
    const faults = [...sizeFaults(offered.files, SKILL_LIMITS)]
    const limit = { name: 'archive', label: 'The archive', unit: 'bytes', limit: SKILL_LIMITS.archiveSize } as const
    const used = faults.length > 0 ? 0 : zipSizeAgainst([...offered.tree.files], limit).used
    const remedy = `The limit is ${formatSize(limit.limit)}.`
    if (used > limit.limit) faults.push({ path: '', cause: `As an archive, the Skill is ${formatSize(used)}`, remedy })
    for (const fault of faults) yield tellFileFault(offered, fault)
  },
}

export const specialistTooLarge: OfferedSpecialistRule = {
  code: 'marketplace/specialist-too-large',
  severity: 'error',
  summary: 'The Specialist exceeds a limit of the Specialist marketplace',
  why: 'It takes 1,000 files, 10 MiB in one file and 100 MiB in all. It also refuses a file that compresses to less than a hundredth of its size, such as a table of zeros.',
  example: specialistExample({ 'zeros.csv': { repeat: '0,0,0\n', times: 5000 } }),
  *check(offered) {
    const faults = [...sizeFaults(offered.files, SPECIALIST_LIMITS)]
    for (const fault of faults.length > 0 ? faults : ratioFaults(offered)) yield tellFileFault(offered, fault)
  },
}

function* ratioFaults({ tree }: Offered): Generator<FileFault> {
  for (const [name, file] of tree.files) {
    // Deflate's own overhead keeps a small file under the ratio.
    const ratio = file.size < KiB ? 1 : file.size / deflateRawSync(file.read(), { level: 9 }).length
    if (ratio <= SPECIALIST_LIMITS.ratio) continue
    const remedy = `The limit is ${SPECIALIST_LIMITS.ratio} times. Shorten the file, or compress it yourself, as a .gz file for example.`
    yield { path: name, cause: `${quotePath(name)} becomes ${Math.ceil(ratio)} times smaller when zipped`, remedy }
  }
}
