import { baseName } from '../../files/paths'
import { packedWith } from './samples'
import type { ArchiveRule } from './telling'

export const appOwnedFile: ArchiveRule = {
  code: 'archive/app-owned-file',
  severity: 'warning',
  summary: "An archive holds one of Open-Science's own record files",
  why: 'Open-Science writes .source.json and .specialist-package.json into the Skills that it installs, and drops them from an archive of Skills like any dot file. They get there when an installed Skill is zipped by hand. In a folder, the same fault is `skill/app-owned-file`.',
  example: packedWith({ 'count/.source.json': '{}\n' }),
  tell: ({ kind, name }) =>
    kind === 'app-record' && {
      message: `${baseName(name)} is Open-Science's own record of an installed Skill, and must not be shipped.`,
      advice: 'Leave it out of the archive.',
      group: kind,
    },
}
