import { wholeFile } from '../../core/diagnostic'
import { joinPath } from '../../files/paths'
import { skillWith } from '../../files/rules/examples'
import { APP_RECORDS } from '../../open-science/release'
import { type SkillRule, forModelled } from '../subject'

export const appOwnedFile: SkillRule = {
  code: 'skill/app-owned-file',
  severity: 'warning',
  summary: "The folder holds one of the app's own records",
  why: 'Open-Science writes `.source.json` and `.specialist-package.json` into the Skills that it installs. They are dropped from any archive, and an import from GitHub is refused for one. In an archive, the same fault is `archive/app-owned-file`.',
  example: { bad: skillWith(undefined, { '.source.json': '{}' }), good: skillWith() },
  *check({ tree, hosts }) {
    const concerned = forModelled(hosts, 'warning')
    for (const { path } of tree.onDisk && concerned ? tree.omitted : []) {
      if (!APP_RECORDS.includes(path)) continue
      const message = `${path} is Open-Science's own record, and it refuses an import from GitHub that holds one. Skillwright leaves it out of an archive. Delete it before you share the folder.`
      yield { at: wholeFile(joinPath(tree.root, path)), hosts: concerned, message }
    }
  },
}
