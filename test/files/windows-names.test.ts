import { expect, it } from 'vitest'
import { treeOf } from '../../server/src/files/file-tree'
import { MemoryFile } from '../../server/src/files/tree-file'
import {
  unwritableAmong,
  unwritableCause,
  unwritableIn,
  windowsNameProblem,
} from '../../server/src/files/windows-names'

it.each(['con', 'AUX.py', 'nul.tar.gz', 'com1', 'LPT¹.txt', 'prn .md', 'CONOUT$'])(
  'knows that %s is a device',
  (name) => {
    expect(windowsNameProblem(name)).toMatch(/device/)
  },
)

it.each(['console', 'con-tools', 'com10', 'my.aux', 'données', '.env', 'a b'])('allows %s', (name) => {
  expect(windowsNameProblem(name)).toBeUndefined()
})

it.each(['skills/con/SKILL.md', 'a/aux.py', 'a./b', 'a/b ', 'a/b:c'])('refuses %s on Windows alone', (path) => {
  expect(unwritableCause(path, 'win32')).toMatch(/Windows does not allow/)
  expect(unwritableCause(path, 'linux')).toBeUndefined()
})

it.each([
  ['win32', ['a/aux.txt'], /device AUX/],
  ['win32', ['Notes.md', 'notes.md'], /Notes\.md and notes\.md count as the same name/],
  ['darwin', ['aux.txt', 'é.md', 'e\u0301.md'], /count as the same name/],
  ['linux', ['aux.txt', 'Notes.md', 'notes.md'], /^$/],
])('says why %s cannot hold %j', (platform, paths, cause) =>
  expect(unwritableAmong(paths, platform) ?? '').toMatch(cause),
)

it('refuses two folders that the disk would merge, since the copy would never match its source', () => {
  const tree = treeOf(
    '/count',
    ['Data/a.csv', 'data/b.csv'].map((path) => [path, new MemoryFile('1')]),
  )
  expect(unwritableIn('count', tree, 'win32')).toBe('Data and data count as the same name on this computer.')
  expect(unwritableIn('count', tree, 'linux')).toBeUndefined()
})
