import { expect, it } from 'vitest'
import { frontmatter, skillText } from '../support/samples'
import { sandbox } from '../support/sandbox'

const BROKEN = frontmatter('name: web\ndescription: Use it: often')

it.each([
  '.venv/lib/python3.12/site-packages',
  'env/Lib/site-packages',
  'count/.venv/lib/python3.12/site-packages',
  'root/usr/lib/python3/dist-packages',
  'node_modules',
])('neither fixes nor packs the Skill of a library in %s, unless it is named', (folder) => {
  const theirs = `${folder}/web/.agents/skills/web`
  const box = sandbox({ 'count/SKILL.md': skillText(), [`${theirs}/SKILL.md`]: BROKEN })
  expect(box.report('check', '--fix')).toMatchObject({ status: 0, packages: [{ path: 'count' }] })
  expect(box.text(`${theirs}/SKILL.md`)).toBe(BROKEN)
  expect(box.report('package', '.')).toMatchObject({ status: 0, packages: [{ name: 'count' }] })
  expect(box.report('check', theirs)).toMatchObject({ status: 1, packages: [{ path: theirs }] })
})
