import fc from 'fast-check'
import { expect, it } from 'vitest'
import { checkScope, openScope } from '../../server/src/workspace/check'
import { planFixes, writeChange } from '../../server/src/workspace/fix'
import { checkBox } from '../support/check'
import { manifestText, profileText, templateText } from '../support/samples'
import { sandbox } from '../support/sandbox'

const prose = fc.string({ unit: fc.constantFrom(...'aé字"\\\n,}/: '), maxLength: 12 }).map((text) => `Say ${text}.`)

const CLEAN = {
  'm/manifest.json': () => manifestText(),
  'm/specialist.json': (text) => profileText({ system_prompt: text, connector_ids: ['kegg'] }),
  'freezer.json': (text) => templateText({ description: text }),
}

/** Each keeps what the file means, and changes nothing where it does not apply. */
const SLIPS = [
  (text) => text.replace('"schema_version": 1', '"schema_version": "1"'),
  (text) => text.replace('"version": "1.0.0"', '"version": "v1.0.0"'),
  (text) => text.replace('"kegg"', '"kegg", "kegg"'),
  (text) => text.replace(/"(system|display|skill)_(\w)/g, (_, first, next) => `"${first}${next.toUpperCase()}`),
  (text) => text.replace(/\n}\n$/, ',\n}\n'),
  (text) => text.replace('{\n', '{\n  // A note.\n'),
  (text) => text.replace('"name"', 'name'),
  (text) => text.replace(/,\n/, '\n'),
  (text) => text.replaceAll('\n', '\r\n'),
  (text) => `\uFEFF${text}`,
]

it('settles the fixes of any mix of slips on the values that were meant', () => {
  const box = sandbox()
  const plan = () => planFixes(openScope([box.root]), { unsafe: true })
  fc.assert(
    fc.property(prose, fc.subarray(SLIPS, { minLength: 1 }), (text, slips) => {
      for (const [path, clean] of Object.entries(CLEAN))
        box.write({ [path]: slips.reduce((damaged, slip) => slip(damaged), clean(text)) })
      expect(checkScope(openScope([box.root])).packages).toHaveLength(2)
      plan().changes.forEach(writeChange)
      expect([checkBox(box).faults, plan().changes]).toEqual([[], []])
      // The app takes a byte order mark in a Specialist's files, so there it stays.
      for (const [path, clean] of Object.entries(CLEAN))
        expect(JSON.parse(new TextDecoder().decode(box.bytes(path)))).toEqual(JSON.parse(clean(text)))
    }),
  )
})
