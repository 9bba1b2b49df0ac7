import { writeFileSync } from 'node:fs'
import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { preview } from '../../server/src/shipping/preview'
import { manifestText, profileText, skillText } from '../support/samples'
import { sandbox } from '../support/sandbox'
import { rawZip } from '../support/zip'

const ARCHIVES = {
  bundle: rawZip({
    'count/SKILL.md': skillText(),
    'count/a.txt': { data: 'stored', method: 0 },
    'plot.zip': { data: rawZip({ 'SKILL.md': skillText('plot') }), method: 0 },
  }),
  specialist: rawZip({
    'manifest.json': manifestText(),
    'specialist.json': profileText(),
    'skills/count/SKILL.md': skillText(),
  }),
}

/** Previews any bytes, and holds the result to what is true of every preview. */
function previewer() {
  const path = sandbox().path('a.zip')
  return async (bytes: Buffer) => {
    writeFileSync(path, bytes)
    const result = await preview(path)
    expect(result.diagnostics.filter(({ code }) => code === 'check/failed')).toEqual([])
    expect(result.installable).toBe(!result.diagnostics.some(({ severity }) => severity === 'error'))
    for (const { outcome, reason } of result.candidates) if (outcome !== 'imports') expect(reason).toBeTruthy()
    return result
  }
}

describe.each(Object.entries(ARCHIVES))('a damaged %s', (_, archive) => {
  it('is never installable when cut short, at any length', async () => {
    const look = previewer()
    for (let length = 0; length < archive.length; length++)
      expect((await look(archive.subarray(0, length))).installable).toBe(false)
  })

  it('with any one byte changed, draws a diagnostic or gives the same files', async () => {
    const look = previewer()
    const sizes = ({ files }) => files.map(({ size }) => size)
    const sound = await look(archive)
    for (let at = 0; at < archive.length; at++) {
      const changed = Buffer.from(archive)
      changed[at] ^= 0xff
      const result = await look(changed)
      const isQuiet = result.diagnostics.length === sound.diagnostics.length && result.installable
      if (isQuiet) expect(sizes(result), `byte ${at}`).toEqual(sizes(sound))
    }
  })

  it('gets a verdict with several bytes changed', async () => {
    const look = previewer()
    const change = fc.tuple(fc.nat(archive.length - 1), fc.oneof(fc.constantFrom(0, 1, 0x2e, 0x2f, 0xff), fc.nat(255)))
    await fc.assert(
      fc.asyncProperty(fc.array(change, { minLength: 1, maxLength: 8 }), async (changes) => {
        const changed = Buffer.from(archive)
        for (const [at, byte] of changes) changed[at] = byte
        await look(changed)
      }),
    )
  })
})

it('gives any set of odd names a verdict', async () => {
  const look = previewer()
  const contents = {
    'SKILL.md': skillText(),
    'skill.md': skillText('plot'),
    'specialist.json': profileText(),
    'manifest.json': manifestText(),
    'in.zip': ARCHIVES.bundle,
  }
  const folder = fc.constantFrom(
    'a',
    'A',
    'skills',
    'count',
    '',
    '.',
    '..',
    '.x',
    'c:',
    'a!',
    '__MACOSX',
    'a\\b',
    '\0',
    '__proto__',
  )
  const last = fc.oneof(fc.constantFrom(...Object.keys(contents), '.source.json'), folder)
  const entry = fc.tuple(fc.array(folder, { maxLength: 3 }), last).map(([folders, name]) => {
    return [[...folders, name].join('/'), Object.hasOwn(contents, name) ? contents[name] : 'x']
  })
  await fc.assert(
    fc.asyncProperty(fc.array(entry, { maxLength: 6 }), async (entries) => void (await look(rawZip(entries)))),
  )
})
