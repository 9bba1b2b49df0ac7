import { readFileSync } from 'node:fs'
import { describe, expect, it } from 'vitest'
import { applyEdits } from '../../server/src/core/source-text'
import { check, fixed } from '../support/check'
import { skillText } from '../support/samples'

const saying = (body, more = {}) => ({ 'count/SKILL.md': skillText('count', `${body}\n`), ...more })
const CONFLICT = '<<<<<<< HEAD\nOne.\n||||||| base\nNone.\n=======\nTwo.\n>>>>>>> topic\n'

describe('a merge conflict', () => {
  it.each(['\n', '\r\n'])('is marked once, and either side can be kept, with %j', (eol) => {
    const text = `Start.\n${CONFLICT}End.\n`.replaceAll('\n', eol)
    const { faults, diagnostics } = check(saying('See a.md.', { 'count/a.md': text }))
    expect(faults).toEqual(['warning files/merge-conflict «<<<<<<< HEAD»'])
    expect(diagnostics[0].fixes.map(({ edits }) => applyEdits(text, edits))).toEqual(
      ['One.', 'Two.'].map((kept) => ['Start.', kept, 'End.', ''].join(eol)),
    )
  })

  it('is marked in a script and in a code block', () =>
    expect(check(saying(`\`\`\`\n${CONFLICT}\`\`\``, { 'count/a.py': CONFLICT })).faults).toHaveLength(2))

  it('in the frontmatter draws one diagnostic', () =>
    expect(check({ 'count/SKILL.md': `---\nname: count\n${CONFLICT}---\nCount.\n` }).faults).toHaveLength(1))

  it.each([`A merge conflict looks so:\n\n\`\`\`\n${CONFLICT}\`\`\``, 'Title\n=======\n\n>>>>>>> deep'])(
    'is not seen in %j',
    (body) => expect(check(saying(body)).faults).toEqual([]),
  )
})

it.each([
  ['\n', 1],
  ['\r\n', 12_345_678_901],
])('finds a Git LFS pointer with %j and a size of %d', (eol, size) => {
  const lines = ['version https://git-lfs.github.com/spec/v1', `oid sha256:${'a'.repeat(64)}`, `size ${size}`, '']
  expect(check(saying('Count.', { 'count/a.h5': lines.join(eol) })).faults).toEqual(['warning files/lfs-pointer'])
})

describe('Windows line ends', () => {
  it.each([
    ['a.sh', 'set -e\nls\r\n'],
    ['run', '#!/usr/bin/env bash\r\nls\r\n'],
    ['a.py', '#!/usr/bin/env python3\r\nprint(1)\r\n'],
  ])('in %s are reported once, and mended safely', (name, text) => {
    const files = saying('Count.', { [`count/${name}`]: text })
    expect(check(files).diagnostics).toMatchObject([{ code: 'files/line-ends', severity: 'warning' }])
    expect(fixed(files).text(`count/${name}`)).toBe(text.replaceAll('\r', ''))
  })

  it('are mended without changing a byte that is not UTF-8', () => {
    const box = fixed(saying('Count.', { 'count/a.sh': Buffer.from('echo \xb5g\r\n', 'latin1') }))
    expect(readFileSync(`${box.root}/count/a.sh`, 'latin1')).toBe('echo \xb5g\n')
  })

  it.each(['a.py', 'a.R', 'a.ps1', 'a.md', 'a.csv'])('do no harm in %s', (name) =>
    expect(check(saying('Count.', { [`count/${name}`]: 'a\r\nb\r\n' })).faults).toEqual([]),
  )
})
