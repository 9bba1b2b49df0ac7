import { execFileSync, spawnSync } from 'node:child_process'
import { rmSync } from 'node:fs'
import { devNull } from 'node:os'
import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { treeOf } from '../../server/src/files/file-tree'
import { checkFiles } from '../../server/src/files/rules'
import { DiskView, selectFiles } from '../../server/src/files/select-files'
import { check } from '../support/check'
import { skillText } from '../support/samples'
import { sandbox } from '../support/sandbox'

const hasGit = spawnSync('git', ['--version']).status === 0
const isWindows = process.platform === 'win32'
const env = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: '1', GIT_CONFIG_GLOBAL: isWindows ? 'NUL' : devNull }
const git = (cwd, args, input?) =>
  spawnSync('git', ['-c', 'core.ignorecase=false', ...args], { cwd, env, input, encoding: 'utf8' })

describe.skipIf(!hasGit)('against git check-ignore', () => {
  const FOLDERS = ['build', 'data', 'a b']
  const FILES = ['x.csv', 'y.md', '#n', '!k', '[z].csv', 'out']
  const GLOBS = ['*', '**', '*.csv', '?.md', 'd*', '[a-c]*', '[!b]*', '*t*', '\\#n', '\\!k', '\\[z\\].csv', 'X.CSV']
  const folder = fc.array(fc.constantFrom(...FOLDERS), { maxLength: 3 })
  const path = fc.tuple(folder, fc.constantFrom(...FILES)).map(([folders, name]) => [...folders, name].join('/'))
  const line = fc
    .tuple(
      fc.constantFrom('', '', '!'),
      fc.constantFrom('', '', '/'),
      fc.array(fc.constantFrom(...FOLDERS, ...FOLDERS, ...FILES, ...GLOBS), { minLength: 1, maxLength: 3 }),
      fc.constantFrom('', '', '/', ' '),
      fc.boolean(),
    )
    .map(([sign, anchor, names, end, isShort]) => sign + anchor + names.slice(0, isShort ? 1 : 3).join('/') + end)
  const text = fc
    .tuple(fc.array(line, { maxLength: 4 }), fc.constantFrom('\n', '\r\n'))
    .map(([lines, eol]) => lines.map((written) => written + eol).join(''))
  const tree = fc.record({
    paths: fc.uniqueArray(path, { minLength: 20, maxLength: 40 }),
    outer: fc.tuple(text, text, text, text),
    inner: fc.array(fc.tuple(folder, text), { maxLength: 4 }),
  })

  it('leaves out the same files', () => {
    const box = sandbox()
    git(box.root, ['init'])
    fc.assert(
      fc.property(tree, ({ paths, outer, inner }) => {
        rmSync(box.path('lab'), { recursive: true, force: true })
        const above = ['.git/info/exclude', '.gitignore', 'lab/.gitignore', 'lab/count/.gitignore']
        box.write(Object.fromEntries(above.map((file, index) => [file, outer[index]])))
        box.write(Object.fromEntries(inner.map(([at, lines]) => [['lab/count', ...at, '.gitignore'].join('/'), lines])))
        box.write(Object.fromEntries(paths.map((file) => [`lab/count/${file}`, ''])))
        const asked = ['lab/count', ...paths.map((file) => `lab/count/${file}`)]
        const answer = git(box.root, ['check-ignore', '--stdin', '-z'], asked.join('\0'))
        expect(answer.stderr).toBe('')
        const ignored = answer.stdout.split('\0')
        // A package that is ignored as a whole is spared on purpose.
        fc.pre(!ignored.includes('lab/count'))
        const kept = paths.filter((file) => !ignored.includes(`lab/count/${file}`))
        expect([...selectFiles(box.path('lab/count')).files.keys()].sort()).toEqual(kept.sort())
      }),
    )
  }, 600_000)

  it("takes a work tree's exclusions from its repository", () => {
    const box = sandbox({ 'main/a.txt': '' })
    git(box.path('main'), ['init'])
    git(box.path('main'), ['-c', 'user.name=a', '-c', 'user.email=a@example.org', 'commit', '--allow-empty', '-m', 'a'])
    git(box.path('main'), ['worktree', 'add', '../side'])
    box.write({ 'main/.git/info/exclude': '*.csv', 'side/count/a.csv': '', 'side/count/b.txt': '' })
    expect([...selectFiles(box.path('side/count')).files.keys()]).toEqual(['b.txt'])
  })
})

describe('a "!" line in .skillignore', () => {
  /** A folder that lists as many empty folders, without the cost of making them. */
  function selectWithHuge(ignoreText: string) {
    const box = sandbox({ '.skillignore': ignoreText, 'notes.md': '', 'data/0': '' })
    const view = new DiskView()
    const list = view.folders.list.bind(view.folders)
    const listed: string[] = []
    const entries = Array.from({ length: 66_000 }, (_, index) => ({ name: `${index}`, isDirectory: () => false }))
    view.folders.list = (folder) => (listed.push(folder), folder === box.path('data') ? entries : list(folder))
    return { tree: selectFiles(box.root, { view }), wasListed: listed.includes(box.path('data')) }
  }

  it.each([
    ['data/\n!notes.md', true],
    ['data/\n!/notes.md', false],
    ['data/\n!assets/*.png', false],
    ['!notes.md\ndata/', false],
  ])('in %j does not make an ignored folder count', (ignoreText, mustLook) => {
    const { tree, wasListed } = selectWithHuge(ignoreText)
    expect([[...tree.files.keys()], tree.faults, wasListed]).toEqual([['notes.md'], [], mustLook])
  })

  it.each(['!a.csv', '!data/raw/a.csv', '!**/raw/a.*', '!d*/*/a.csv', '!/data/**/a.csv'])(
    'brings a file back as %s',
    (line) => {
      const box = sandbox({ '.gitignore': 'data/', '.skillignore': line, 'data/raw/a.csv': '', 'data/raw/b.csv': '' })
      expect([...selectFiles(box.root).files.keys()]).toEqual(['data/raw/a.csv'])
    },
  )
})

it('says that a folder was not listed to its end, even where no rule is wanted', () => {
  const tree = { ...treeOf('/count', []), faults: [{ path: '', kind: 'too-many' }] }
  for (const wants of [() => false, () => true])
    expect(checkFiles(tree, { wants }, '/count')).toMatchObject([{ code: 'files/unreadable', unfinished: true }])
})

describe.skipIf(isWindows)('an ignore file that cannot be read', () => {
  it.each(['.gitignore', 'count/.gitignore', 'count/.skillignore', 'count/data/.gitignore', '.git/info/exclude'])(
    'is named when %s is a pipe, and stops the archive',
    (file) => {
      const box = sandbox({
        '.git/info/x': '',
        'count/SKILL.md': skillText(),
        'count/data/a.csv': '',
        'plot/SKILL.md': skillText('plot'),
        'skillwright.json': '{ "rules": { "files/ignore-unreadable": "off" } }',
      })
      execFileSync('mkfifo', [box.path(file)])
      const { diagnostics } = box.report('check')
      expect(diagnostics.filter(({ severity }) => severity !== 'info')).toMatchObject([
        { file, code: 'files/ignore-unreadable' },
      ])
      expect([box.run('package', 'count').status, box.exists('count.zip')]).toEqual([1, false])
    },
  )
})

it('reads an ignore file in UTF-16, and refuses one that is only partly so', () => {
  const files = { 'count/SKILL.md': skillText(), 'count/lab.env': 'DB_PASSWORD=plover-81' }
  expect(check({ ...files, 'count/.skillignore': { text: '*.env\r\n', encoding: 'utf16le' } }).faults).toEqual([])
  const appended = Buffer.concat([Buffer.from('data/\n'), Buffer.from('*.env\r\n', 'utf16le')])
  expect(check({ ...files, 'count/.gitignore': appended }).faults).toContain('error files/ignore-unreadable')
})
