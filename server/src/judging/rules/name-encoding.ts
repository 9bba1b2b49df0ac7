import { quotePath } from '../../core/phrases'
import type { ArchiveRule } from './telling'

export const nameEncoding: ArchiveRule = {
  code: 'archive/name-encoding',
  severity: 'warning',
  summary: 'A file name in an archive is not UTF-8',
  why: "Some ZIP tools write file names in an older, local encoding. Open-Science reads them as UTF-8, so the file gets a garbled name and the Skill's text no longer finds it.",
  tell: ({ kind, name }) =>
    kind === 'garbled-name' && {
      message: `Open-Science reads names as UTF-8, and will garble ${quotePath(name)}.`,
      advice: 'Make the archive with a tool that writes UTF-8 names.',
      group: kind,
      isOfArchive: true,
    },
}
