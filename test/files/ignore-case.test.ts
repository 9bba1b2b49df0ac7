import { expect, it } from 'vitest'
import { check } from '../support/check'
import { manifestText, profileText, skillText } from '../support/samples'
import { sandbox } from '../support/sandbox'

const SKILL = { '.git/HEAD': '', 'count/SKILL.md': skillText(), 'count/Raw/A.CSV': 'a', 'count/Raw/B.CSV': 'b' }
const codes = (files) => check({ ...SKILL, ...files }).diagnostics.map(({ code }) => code)

it.each([
  ['.gitignore', '*.csv'],
  ['.git/info/exclude', 'raw/'],
  ['count/.skillignore', '/raw/a.csv'],
])('warns once where %s says %s', (file, text) => expect(codes({ [file]: text })).toEqual(['files/ignore-case']))

it.each([
  [{ '.gitignore': '*.csv\n*.CSV' }],
  [{ '.gitignore': '*.csv\n!*.csv' }],
  [{ '.gitignore': '*.csv', 'count/.skillignore': '!Raw/' }],
  [{ '.gitignore': 'raw/\n*.CSV' }],
  [{ '.gitignore': 'skill.md' }],
  [{ '.gitignore': 'Scripts/', 'count/scripts/a.py': 'x = 1' }],
])('says nothing with %j', (files) => expect(codes(files)).toEqual([]))

it("warns of a library's Skill in an export", () => {
  const own = { 'micro/manifest.json': manifestText(), 'micro/specialist.json': profileText({ skill_ids: ['count'] }) }
  const box = sandbox({ ...SKILL, ...own, '.gitignore': '*.csv' })
  expect(box.report('export', 'micro', '--skills', 'count').diagnostics).toMatchObject([
    { code: 'files/ignore-case', file: 'count/Raw/A.CSV' },
  ])
})

it.each(['.SkillIgnore', 'count/.SkillIgnore'])('says that %s has no effect', (file) =>
  expect(codes({ [file]: 'Raw' })).toEqual(['settings/misnamed']),
)
