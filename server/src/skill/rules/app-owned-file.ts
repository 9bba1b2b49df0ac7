import { wholeFile } from '../../core/diagnostic'
import { joinPath } from '../../files/paths'
import { skillWith } from '../../files/rules/examples'
import { APP_OWNED_FILES } from '../app-files'
import { type SkillRule, forApp, includesApp } from '../subject'

export const appOwnedFile: SkillRule = {
  code: 'skill/app-owned-file',
  severity: 'warning',
  summary: "The folder holds one of the app's own records",
  why: 'Open-Science writes `.source.json` and `.specialist-package.json` into the Skills that it installs. Skillwright leaves them out of a package, but a folder that is zipped by hand with one in it is refused.',
  example: { bad: skillWith(undefined, { '.source.json': '{}' }), good: skillWith() },
  *check({ tree, hosts }) {
    for (const { path } of tree.onDisk && includesApp(hosts) ? tree.omitted : []) {
      if (!APP_OWNED_FILES.includes(path)) continue
      const message = `${path} is Open-Science's own record, and it refuses a zipped folder that holds one. Skillwright leaves it out; delete it before you share the folder.`
      yield { at: wholeFile(joinPath(tree.root, path)), hosts: forApp('warning'), message }
    }
  },
}
