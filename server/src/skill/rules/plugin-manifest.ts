import { wholeFile } from '../../core/diagnostic'
import { statOrNothing } from '../../files/disk-file'
import { joinPath } from '../../files/paths'
import { skillWith } from '../../files/rules/examples'
import { type SkillRule, concernOf } from '../subject'

const FOLDER = '.claude-plugin'
const MANIFEST = `${FOLDER}/plugin.json`

export const pluginManifest: SkillRule = {
  code: 'skill/plugin-manifest',
  severity: 'error',
  summary: 'The Skill holds the manifest of a Claude Code plugin',
  why: `An upload to Claude refuses a Skill that holds \`${MANIFEST}\`, as its users report. In a folder this is a warning, because \`skillwright package\` leaves the file out, while a ZIP made by hand or by GitHub has it.`,
  example: { targets: ['claude-upload'], bad: skillWith(undefined, { [MANIFEST]: '{}\n' }), good: skillWith() },
  *check({ tree, hosts }) {
    const concern = concernOf(hosts, ({ reacts: { pluginManifest: reaction } }) =>
      reaction && tree.onDisk ? { ...reaction, severity: 'warning' } : reaction,
    )
    if (!concern) return
    if (!tree.omitted.some(({ path }) => path === FOLDER)) return
    // A tree lists a hidden folder without its files, so only on disk can the manifest itself be looked for.
    const file = joinPath(tree.root, tree.onDisk ? MANIFEST : FOLDER)
    if (tree.onDisk && !statOrNothing(file)) return
    const message = tree.onDisk
      ? `If you zip this folder by hand, it will hold ${MANIFEST}, and ${concern.effect}. Use "skillwright package", which leaves that file out.`
      : `This Skill holds ${FOLDER}/, the folder of a plugin's manifest, so ${concern.effect}. Make the archive without it.`
    yield { at: wholeFile(file), hosts: concern.hosts, message }
  },
}
