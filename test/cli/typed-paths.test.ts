import { expect, it } from 'vitest'
import { DISK_IGNORES_CASE } from '../support/disk'
import { skillText } from '../support/samples'
import { sandbox } from '../support/sandbox'

it.runIf(DISK_IGNORES_CASE)('goes by the letter case that the disk has', () => {
  const report = sandbox({ 'count/SKILL.md': skillText('count') }).report('check', 'COUNT')
  expect(report).toMatchObject({ packages: [{ path: 'count' }], diagnostics: [] })
})

it.skipIf(DISK_IGNORES_CASE)('does not take a link for a folder whose name differs only in case', () => {
  const box = sandbox({
    'kept/count/SKILL.md': skillText('count'),
    'count/SKILL.md': skillText('other'),
    Count: { linkTo: 'kept/count' },
  })
  expect(box.report('check', 'Count').packages).toMatchObject([{ name: 'count' }])
})
