import { spawnSync } from 'node:child_process'
import { expect, it } from 'vitest'
import { preview } from '../../server/src/shipping/preview'
import { described } from '../support/archives'
import { skillText } from '../support/samples'
import { sandbox } from '../support/sandbox'

const FILES = {
  'count/SKILL.md': skillText('count', 'Read references/說明.md.\n'),
  'count/references/說明.md': 'A line.\n'.repeat(200_000),
  'count/empty.txt': '',
}
const SIZES = Object.fromEntries(Object.entries(FILES).map(([path, text]) => [path, Buffer.byteLength(text)]))

const lacks = (program: string) => process.platform !== 'linux' || spawnSync(program, ['-h']).error !== undefined
const run = (box, [program, ...args]: string[]) =>
  spawnSync(program, args, { cwd: box.root, encoding: 'utf8', env: { ...process.env, LC_ALL: 'C.UTF-8' } })

async function madeBy(command: string) {
  const box = sandbox(FILES)
  expect(run(box, command.split(' ')).status).toBe(0)
  return described(await preview(box.path('a.zip')))
}

for (const command of [
  'zip -r a.zip count',
  'zip -r -0 a.zip count',
  'zip -r -fd a.zip count',
  '7z a -tzip a.zip count',
  'python3 -m zipfile -c a.zip count',
]) {
  it.skipIf(lacks(command.split(' ')[0]))(`reads what "${command}" makes`, async () => {
    const { installs, faults, files } = await madeBy(command)
    expect({ installs, faults }).toEqual({ installs: ['count'], faults: [] })
    expect(Object.fromEntries(files.map(({ path, size }) => [path, size]))).toEqual(SIZES)
  })
}

for (const [command, cause] of [
  ['zip -r -P word a.zip count', /encrypted/],
  ['zip -r -fz a.zip count', /ZIP64/],
  ['7z a -tzip -mem=AES256 -pword a.zip count', /encrypted/],
  ['7z a -tzip -mm=Deflate64 a.zip count', /Deflate64/],
  ['7z a -t7z a.zip count', /7z archive/],
] as const) {
  it.skipIf(lacks(command.split(' ')[0]))(`says what is wrong after "${command}"`, async () => {
    const { verdict, said } = await madeBy(command)
    expect(verdict).toBe('refused')
    expect(said).toMatch(cause)
  })
}

it.skipIf(lacks('unzip'))('writes what unzip accepts', () => {
  const box = sandbox(FILES)
  expect(box.run('package', 'count').status).toBe(0)
  expect(run(box, ['unzip', '-t', 'count.zip'])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('No errors'),
  })
})
