import { readFileSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { expect, it } from 'vitest'

const SOURCE = 'server/src'
/** A comment, or the text of a rule's page, which may tell of the command line. */
const NEVER_IN_A_DIALOG = /\/\*[^]*?\*\/|^\s*(\/\/|why:).*/gm

it('keeps the flags of the command line out of the words that the editor shows', () => {
  const files = readdirSync(SOURCE, { recursive: true, encoding: 'utf8' }).filter((file) => file.endsWith('.ts'))
  const codeOf = (file: string) => readFileSync(join(SOURCE, file), 'utf8').replace(NEVER_IN_A_DIALOG, '')
  const flagsIn = (file: string) => codeOf(file).match(/(?<=[ ('"`])--[a-z][a-z-]+/g) ?? []
  const isOfCommandLine = (file: string) => /^cli[\\/]/.test(file)
  const ours = new Set(files.filter(isOfCommandLine).flatMap(flagsIn))
  expect([...ours]).toEqual(expect.arrayContaining(['--force', '--split']))
  // Other programs have these too: the scripts in the rules' examples, and MCP bridges.
  for (const flag of ['--help', '--format', '--output', '--transport']) ours.delete(flag)
  const uses = files
    .filter((file) => !isOfCommandLine(file))
    .flatMap((file) => flagsIn(file).flatMap((flag) => (ours.has(flag) ? `${file}: ${flag}` : [])))
  expect(uses).toEqual([])
})
