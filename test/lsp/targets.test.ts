import { expect, it } from 'vitest'
import { workspaceWith } from '../authoring/support'
import { skillText } from '../support/samples'

const OFF = { 'advice/long-body': 'off' }

async function afterChoosing(targets: string[], onlyHere: boolean) {
  const overrides = [
    { paths: ['/count'], targets: ['codex'] },
    { paths: ['/stain'], targets: ['codex'], rules: OFF },
  ]
  const { box, editor } = await workspaceWith({
    'count/SKILL.md': skillText(),
    'stain/SKILL.md': skillText('stain'),
    'skillwright.json': JSON.stringify({ overrides }),
  })
  await editor.request('skillwright/setTargets', { path: box.path('count'), targets, onlyHere })
  return {
    inForce: (await editor.settled()).map(({ targets }) => targets),
    ...JSON.parse(box.text('skillwright.json')),
  }
}

it('sets the targets of every package, also of those that had their own', async () => {
  expect(await afterChoosing(['claude-code'], false)).toEqual({
    inForce: [['claude-code'], ['claude-code']],
    targets: ['claude-code'],
    overrides: [{ paths: ['/stain'], rules: OFF }],
  })
})

it("removes a package's own targets when it is given those of the others", async () => {
  expect(await afterChoosing(['open-science'], true)).toEqual({
    inForce: [['open-science'], ['codex']],
    overrides: [{ paths: ['/stain'], targets: ['codex'], rules: OFF }],
  })
})
