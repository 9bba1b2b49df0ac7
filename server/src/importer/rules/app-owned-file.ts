import type { RulePage } from '../../core/rule'
import { packedWith } from './samples'

export const appOwnedFile: RulePage = {
  code: 'archive/app-owned-file',
  severity: 'error',
  summary: "An archive brings one of the app's own records",
  why: 'Open-Science writes .source.json and .specialist-package.json into the Skills that it installs, and refuses a Skill whose folder in an archive has one. They get there when an installed Skill is zipped by hand.',
  example: packedWith({ 'count/.source.json': '{}\n' }),
}
