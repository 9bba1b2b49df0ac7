import { win32 } from 'node:path'
import { expect, it } from 'vitest'
import { URI } from 'vscode-uri'
import { ancestry, isWithin, joinPath, relativePath, toEnginePath, unsafePathCause } from '../../server/src/files/paths'
import { pathOfUri, uriOfPath } from '../../server/src/lsp/convert'

it.each([
  ['C:\\Users\\Lab\\Mes données\\count\\', 'c:/Users/Lab/Mes données/count'],
  ['\\\\?\\C:\\Lab\\count', 'c:/Lab/count'],
  ['c:/Users/Lab/../count', 'c:/Users/count'],
  ['\\\\server\\share\\count', '//server/share/count'],
])('spells the Windows path %s as %s', (path, expected) => expect(toEnginePath(path, win32)).toBe(expected))

it.each(['file:///c%3A/Lab/Mes%20donn%C3%A9es/SKILL.md', 'file:///C:/Lab/Mes%20données/SKILL.md'])(
  'gives %s one spelling',
  (uri) => {
    const path = toEnginePath(URI.parse(uri).fsPath, win32)
    expect(path).toBe('c:/Lab/Mes données/SKILL.md')
    expect(uriOfPath(path)).toBe('file:///c%3A/Lab/Mes%20donn%C3%A9es/SKILL.md')
  },
)

it('takes a path through its URI and back, and no other scheme', () => {
  const path = toEnginePath('a b/#1 100%/說明.md')
  expect(pathOfUri(uriOfPath(path))).toBe(path)
  expect(pathOfUri('untitled:Untitled-1')).toBeUndefined()
})

it.each([
  ['c:/lab/count', ['c:/lab/count', 'c:/lab', 'c:/']],
  ['/lab/count', ['/lab/count', '/lab', '/']],
  ['lab/count', ['lab/count', 'lab', '']],
])('climbs from %s to its root', (path, expected) => expect([...ancestry(path)]).toEqual(expected))

it('relates paths by whole names, and across drives', () => {
  expect([isWithin('c:/lab', 'c:/lab/a'), isWithin('c:/lab', 'c:/lab2'), isWithin('c:/', 'c:/lab')]).toEqual([
    true,
    false,
    true,
  ])
  expect(relativePath('c:/lab/a', 'c:/lab/b/x.md')).toBe('../b/x.md')
  expect(relativePath('c:/lab', 'd:/x.md')).toBe('d:/x.md')
  expect(joinPath('c:/', 'lab')).toBe('c:/lab')
})

it('knows the paths that could leave a folder', () => {
  expect(['a\\b', '/a', 'C:a', 'a/../b', '..'].filter((path) => !unsafePathCause(path))).toEqual([])
  expect(['a..b/c', '.a', 'a/b:c'].filter(unsafePathCause)).toEqual([])
})
