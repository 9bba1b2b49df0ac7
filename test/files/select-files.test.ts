import { describe, expect, it } from 'vitest'
import { selectPackageFiles } from '../../server/src/workspace/load-package'
import { sandbox } from '../support/sandbox'

const select = (files, folder = 'lab/count') =>
  selectPackageFiles(sandbox({ [`${folder}/SKILL.md`]: '', ...files }).path(folder))
const kept = (files) => [...select(files).files.keys()].filter((path) => path !== 'SKILL.md')
const REPOSITORY = { '.git/HEAD': '' }

it('leaves out dot paths, dependencies and litter, and says why', () => {
  const names = [
    '.env',
    'a/.DS_Store',
    'a/Thumbs.db',
    'a/keep.txt',
    'node_modules/x/y.js',
    'notes.md~',
    's/__pycache__/r.pyc',
  ]
  const tree = select(Object.fromEntries(names.map((name) => [`lab/count/${name}`, 'x'])))
  expect([...tree.files.keys()]).toEqual(['SKILL.md', 'a/keep.txt'])
  expect(tree.omitted.map(({ path, reason }) => `${path} ${reason}`)).toEqual([
    '.env dot-path',
    'a/.DS_Store litter',
    'a/Thumbs.db litter',
    'node_modules dependencies',
    'notes.md~ litter',
    's/__pycache__ dependencies',
  ])
})

describe('ignore files', () => {
  const data = { 'lab/count/data/a.csv': 'x', 'lab/count/data/b.txt': 'x' }

  it.each([
    ["count from the repository's root", { ...REPOSITORY, '.gitignore': '*.csv' }, ['data/b.txt']],
    [
      "do not count from above, outside a repository, if they are Git's",
      { '.gitignore': '*.csv' },
      ['data/a.csv', 'data/b.txt'],
    ],
    ['count from above without a repository, if they are ours', { '.skillignore': '*.csv' }, ['data/b.txt']],
    [
      "do not then bring back what the Skill's own hides",
      { '.skillignore': '/*\n!/lab/\n!*.csv', 'lab/count/.gitignore': '*.csv' },
      ['data/b.txt'],
    ],
    [
      'match the letter under such an accent',
      { 'lab/count/e\u0301': '', 'lab/count/.gitignore': 'e*\n*.txt' },
      ['data/a.csv'],
    ],
    ['do bring back what they ignore themselves', { '.skillignore': 'data/\n!b.txt' }, ['data/b.txt']],
    [
      "do not from a folder that the Skill's own hides",
      { '.skillignore': '!*.csv', 'lab/count/.gitignore': 'data/' },
      [],
    ],
    [
      'do not open a folder that the Skill ignores',
      { '.skillignore': '!README.md', 'lab/count/.gitignore': 'data/', 'lab/count/data/.skillignore': '!*.csv' },
      [],
    ],
    ["outrank the Skill's .gitignore", { '.skillignore': '*.csv', 'lab/count/.gitignore': '!*.csv' }, ['data/b.txt']],
    [
      'match no plain letter by a class of accents',
      { 'lab/count/.gitignore': '*[\u00e4]*' },
      ['data/a.csv', 'data/b.txt'],
    ],
    [
      'take no escape for a folder',
      { 'lab/count/.skillignore': '*\\ \n\\*\n*\\[ab\\]*' },
      ['data/a.csv', 'data/b.txt'],
    ],
    ['do not reach into a repository', { '.skillignore': '*.csv', 'lab/.git/HEAD': '' }, ['data/a.csv', 'data/b.txt']],
    [
      'match accents as macOS stores them',
      { 'lab/count/e\u0301/x': '', 'lab/count/.gitignore': '\u00e9/\n*.txt' },
      ['data/a.csv'],
    ],
    [
      'are anchored to their own folder',
      { ...REPOSITORY, 'lab/.gitignore': '/data\n/count/data/b.txt' },
      ['data/a.csv'],
    ],
    [
      'let a deeper one win',
      { ...REPOSITORY, '.gitignore': '*.csv', 'lab/count/data/.gitignore': '!a.csv\n*.txt' },
      ['data/a.csv'],
    ],
    ['read as Windows saves them', { 'lab/count/.skillignore': '\uFEFF*.csv\r\n# note\r\n' }, ['data/b.txt']],
    [
      'bring a file back from an ignored folder',
      { 'lab/count/.gitignore': 'data/', 'lab/count/.skillignore': '!data/a.csv' },
      ['data/a.csv'],
    ],
    ['bring one back within one file', { 'lab/count/.skillignore': 'data/\n!data/b.txt' }, ['data/b.txt']],
    ['spare a package that Git ignores as a whole', { ...REPOSITORY, '.gitignore': 'lab/\n*.csv' }, ['data/b.txt']],
  ])('%s', (_, files, expected) => expect(kept({ ...data, ...files })).toEqual(expected))

  it.each(['./data/a.csv', 'data\\a.csv', '.\\data\\a.csv', 'data\\*.csv', 'data\\\n!.\\data\\b.txt'])(
    'take %j in a .skillignore for the path that it means',
    (line) => expect(kept({ ...data, 'lab/count/.skillignore': line })).toEqual(['data/b.txt']),
  )

  it('keep the escapes of a .skillignore', () => {
    const files = { 'lab/count/#1': '', 'lab/count/a [2]': '', 'lab/count/c (1).csv': '', 'lab/count/b': '' }
    expect(kept({ ...files, 'lab/count/.skillignore': '\\#1\na\\ \\[2\\]\nc\\ \\(1\\)\\.csv' })).toEqual(['b'])
  })

  it('never take out SKILL.md, or bring back a dot path', () => {
    const tree = select({ 'lab/count/.skillignore': '*.md\n!.env', 'lab/count/.env': 'x' })
    expect([...tree.files.keys()]).toEqual(['SKILL.md'])
  })
})

it.skipIf(process.platform === 'win32')('copies links that stay inside, and reports the others', () => {
  const tree = select({
    'lab/secret.txt': 'x',
    'lab/count/data/a.csv': 'inside',
    'lab/count/alias': { linkTo: 'data' },
    'lab/count/broken': { linkTo: 'nowhere' },
    'lab/count/data/up': { linkTo: '..' },
    'lab/count/out': { linkTo: '../secret.txt' },
    'lab/count/self': { linkTo: 'self' },
  })
  expect(tree.files.get('alias/a.csv').read().toString()).toBe('inside')
  expect(tree.faults.map(({ path, kind }) => `${path} ${kind}`)).toEqual([
    'alias/up link-loop',
    'broken link-broken',
    'data/up link-loop',
    'out link-outside',
    'self link-loop',
  ])
})
