import { expect, it } from 'vitest'
import { firstFreeName } from '../../server/src/open-science/skill-name'
import { check, checkBox, fixed } from '../support/check'
import { manifestText, profileText, skillText } from '../support/samples'

it.each([
  ['Colony Count', 'colony-count'],
  ['-count_', 'count'],
  ['boîte', 'bo-te'],
  ['菌落', 'skill'],
  ['OS_count', 'external-os-count'],
  ['Boltz', 'boltz-2'],
  ['a'.repeat(70), 'a'.repeat(64)],
  [`${'a'.repeat(63)} b`, null],
])('%s installs as %s, and the one error says so', (name, installsAs) => {
  const { installs, diagnostics } = check({ 'count/SKILL.md': skillText(name) })
  expect(installs).toEqual([installsAs])
  expect(diagnostics).toMatchObject([{ code: 'skill/name-invalid', marked: name }])
  expect(diagnostics[0].message).toContain(installsAs ? `"${installsAs}"` : 'refuse')
})

it('keeps a numbered name within 64 characters', () => {
  const name = `${'a'.repeat(61)}-bc`
  expect(firstFreeName(name, (taken) => taken === name)).toBe(`${'a'.repeat(61)}-2`)
})

it('keeps the letters under accents, and the quotes, when it suggests a name', () => {
  const box = fixed({ 'boite/SKILL.md': skillText("'Boîte'") }, { unsafe: true })
  expect(box.text('boite/SKILL.md')).toBe(skillText("'boite'"))
})

it('does not fix a name into one that is taken', () => {
  const files = { 'count/SKILL.md': skillText(), 'other/SKILL.md': skillText('Count', 'Other steps.') }
  expect(fixed(files, { unsafe: true }).text('other/SKILL.md')).toBe(files['other/SKILL.md'])
})

it('does not give two Skills the same new name', () => {
  const box = fixed(
    { 'a/SKILL.md': skillText('Plate Count'), 'b/SKILL.md': skillText('plate_count', 'Other.') },
    { unsafe: true },
  )
  expect(checkBox(box).packages.map(({ name }) => name)).toEqual(['Plate Count', 'plate_count'])
})

it('offers both ways for a name against its folder, and takes neither by itself', () => {
  const [{ fixes }] = check({ 'plates/SKILL.md': skillText() }).diagnostics
  expect(fixes.map(({ title, safety }) => [title, safety])).toEqual([
    ['Set the name to "plates"', 'manual'],
    ['Rename the folder to "count"', 'manual'],
  ])
})

it('tells copies from namesakes by every file, and keeps a bundled name to its Specialist', () => {
  const copies = {
    'a/count/SKILL.md': skillText(),
    'a/count/x.txt': '1',
    'b/count/SKILL.md': skillText(),
    'b/count/x.txt': '1',
  }
  expect(check(copies).faults).toEqual([])
  expect(check({ ...copies, 'b/count/x.txt': '2' }).faults).toEqual(
    Array(2).fill('warning skill/name-repeated «count»'),
  )
  const specialist = {
    'm/manifest.json': manifestText(),
    'm/specialist.json': profileText({ skill_ids: ['count'] }),
    'm/skills/count/SKILL.md': skillText('count', 'Other steps.'),
  }
  expect(check({ ...copies, ...specialist }).faults).toEqual([])
})

it.each(['a', 'z'])('leaves to the author a fix whose name the Skill in %s/ has', (folder) => {
  const safetyWith = (others) =>
    check({ 'm/count/SKILL.md': skillText('os-count'), ...others }).diagnostics.find(({ file }) =>
      file.startsWith('m/'),
    ).fixes[0].safety
  expect(safetyWith({})).toBe('unsafe')
  expect(safetyWith({ [`${folder}/count/SKILL.md`]: skillText('count') })).toBe('manual')
})
