import { describe, expect, it } from 'vitest'
import { checkBox } from '../support/check'
import { frontmatter, skillText, templateText } from '../support/samples'
import { applyOnDisk, specialist, workspaceWith } from './support'

const FILES = {
  'count/SKILL.md': skillText(),
  'freezer.json': templateText(),
  ...specialist('micro', { skill_ids: ['count'], connector_ids: ['freezer'] }),
  ...specialist('histo', { skill_ids: ['count', 'boltz'] }),
  'histo/skills/count/SKILL.md': skillText(),
}

async function renaming(files = {}, options?) {
  const workspace = await workspaceWith({ ...FILES, ...files }, options)
  return {
    ...workspace,
    rename: (file: string, word: string, newName: string) => workspace.askAt('rename', file, word, { newName }),
    listed: (key = 'skill_ids') =>
      ['micro', 'histo'].map((folder) => JSON.parse(workspace.box.text(`${folder}/specialist.json`))[key][0]),
  }
}

describe('rename', () => {
  it.each(['count/SKILL.md', 'micro/specialist.json'])('from %s changes the name, folder and lists', async (file) => {
    const { box, rename, listed, askAt } = await renaming({ 'skillwright.json': '{"mainAgentSkills":["count"]}' })
    expect(await askAt('prepareRename', file, 'count')).toMatchObject({ placeholder: 'count' })
    applyOnDisk(await rename(file, 'count', 'tally'))
    expect([box.exists('count'), box.text('tally/SKILL.md')]).toEqual([false, skillText('tally')])
    expect(listed()).toEqual(['tally', 'count'])
    expect(box.text('skillwright.json')).toBe('{"mainAgentSkills":["tally"]}')
    expect(checkBox(box).faults).toEqual([])
  })

  it("changes only its own Specialist's list for a bundled Skill", async () => {
    const { box, rename, listed } = await renaming()
    applyOnDisk(await rename('histo/skills/count/SKILL.md', 'count', '1e3'))
    expect(box.text('histo/skills/1e3/SKILL.md')).toBe(skillText('"1e3"'))
    expect(listed()).toEqual(['count', '1e3'])
  })

  it.each([
    ['count', { own: 'tally', micro: 'tally', histo: 'count' }],
    ['histo/skills/count', { own: 'count', micro: 'count', histo: 'tally' }],
  ])('makes the lock file follow %s, and not its namesake', async (folder, after) => {
    const record = (path: string, more = {}) => ({ path, version: null, digest: 'd', ...more })
    const lock = ({ own, micro, histo }) =>
      JSON.stringify({
        version: 1,
        skills: { [own]: record(own) },
        specialists: {
          micro: record('micro', { skills: { [micro]: 'd' } }),
          histo: record('histo', { skills: { [histo]: 'd' } }),
        },
        exports: { micro: record('micro', { skills: { count: 'd' }, choice: { [micro]: false } }) },
      })
    const { box, rename } = await renaming({
      'skillwright.lock': lock({ own: 'count', micro: 'count', histo: 'count' }),
    })
    applyOnDisk(await rename(`${folder}/SKILL.md`, 'count', 'tally'))
    expect(box.text('skillwright.lock')).toBe(lock(after))
  })

  it("moves a template whose file has the Connector's name, and leaves another", async () => {
    const { box, rename, listed } = await renaming({ 'misc.json': templateText({ name: 'oven' }) })
    applyOnDisk(await rename('misc.json', 'oven', 'kiln'))
    applyOnDisk(await rename('freezer.json', 'freezer', 'fridge'))
    expect(box.text('misc.json')).toBe(templateText({ name: 'kiln' }))
    expect(box.text('fridge.json')).toBe(templateText({ name: 'fridge' }))
    expect(listed('connector_ids')[0]).toBe('fridge')
  })

  it.each([
    ["name: 'Old One' # kept", "name: 'fresh' # kept"],
    ['name: >-\n  Old\nlicense: MIT', 'name: fresh\nlicense: MIT'],
  ])('rewrites %j', async (before, after) => {
    const { box, rename } = await renaming({ 'old/SKILL.md': frontmatter(before) })
    applyOnDisk(await rename('old/SKILL.md', 'Old', 'fresh'))
    expect(box.text('fresh/SKILL.md')).toBe(frontmatter(after))
  })

  it('makes the settings that name the folder follow it, and no others', async () => {
    const settings = (name: string) =>
      JSON.stringify({
        exclude: [`lab/${name}/drafts/`, `!/lab/${name}/kept.md`, 'other/sum', 'sum/lab'],
        overrides: [
          { paths: [`/lab/${name}`, `./lab/${name}/`, `**/${name}/*.md`, `${name}/`, '/lab/summary', '/sum'] },
        ],
      })
    const { box, rename } = await renaming({
      'lab/sum/SKILL.md': skillText('sum'),
      'skillwright.json': settings('sum'),
    })
    applyOnDisk(await rename('lab/sum/SKILL.md', 'sum', 'add'))
    expect(box.text('skillwright.json')).toBe(settings('add'))
  })

  it('changes the paths that lead through the folder, and no other use of the word', async () => {
    const others =
      'The sum, `sum/own.py`, `data/sum/a.csv`, sum/mean, `skills/sum-two/a.py`, https://x.org/skills/sum/a.'
    const files = (name: string) => ({
      [`lab/${name}/SKILL.md`]: skillText(
        name,
        `\`cd ~/.claude/skills/${name}\`, \`${name}/a.py\`, lab/${name}/a.py. ${others}`,
      ),
      [`lab/${name}/a.py`]: '',
      [`lab/${name}/sum/own.py`]: '',
      'lab/user/SKILL.md': skillText('user', `[It](../${name}/SKILL.md) and \`../${name}\`.`),
      'lab/user/references/a.md': `[It](../../${name}/SKILL.md)`,
      'far/SKILL.md': skillText('far', 'Run `skills/sum/a.py`.'),
      ...specialist('adder', { skill_ids: [name], system_prompt: `Run skills/${name}/a.py.\nReport the sum.` }),
    })
    const { box, rename } = await renaming(files('sum'))
    applyOnDisk(await rename('lab/sum/SKILL.md', 'sum', 'add'))
    for (const [file, text] of Object.entries(files('add'))) expect(box.text(file)).toBe(text)
  })

  it('is what "Set the name" does after the folder was renamed outside', async () => {
    const { box, editor, show } = await workspaceWith({
      'tally/SKILL.md': skillText('count'),
      'skillwright.json': '{"overrides":[{"paths":["/count"]}]}',
      ...specialist('micro', { skill_ids: ['count'] }),
    })
    await show('tally/SKILL.md')
    const { textDocument, position } = editor.at('tally/SKILL.md', 'count')
    const params = { textDocument, range: { start: position, end: position }, context: { diagnostics: [] } }
    const actions = await editor.request('textDocument/codeAction', params)
    applyOnDisk(actions.find(({ title }) => title.startsWith('Set the name')).edit)
    expect(box.text('skillwright.json')).toContain('"/tally"')
    expect([box.text('tally/SKILL.md'), JSON.parse(box.text('micro/specialist.json')).skill_ids]).toEqual([
      skillText('tally'),
      ['tally'],
    ])
  })

  it('refuses to edit a file that the editor holds in an earlier version', async () => {
    const { editor, rename, show } = await renaming()
    await show('micro/specialist.json', '{"skill_ids": ["earlier"]}')
    await editor.connection.sendNotification('skillwright/unsaved', { uris: [] })
    await expect(rename('count/SKILL.md', 'count', 'tally')).rejects.toThrow('has changed on disk')
  })

  it('refuses what it could not do whole', async () => {
    const { rename, show } = await renaming({ 'dye/SKILL.md': skillText('stain'), tally: 'a file' })
    for (const [name, reason] of [
      ['Big Count', 'Try "big-count"'],
      ['boltz', 'built-in'],
      ['stain', 'is taken'],
      ['tally', 'already exists'],
    ]) {
      await expect(rename('count/SKILL.md', 'count', name)).rejects.toThrow(reason)
    }
    await expect(rename('histo/specialist.json', 'boltz', 'mine')).rejects.toThrow('none to rename')
    await show('micro/specialist.json', '{"skill_ids": ["count", "sum"]}')
    await expect(rename('count/SKILL.md', 'count', 'sum')).rejects.toThrow('twice')
    await show('micro/specialist.json', '{"skill_ids" ["count"]}')
    await expect(rename('count/SKILL.md', 'count', 'sum')).rejects.toThrow('not valid JSON')
  })

  it('refuses where the folder cannot be moved by this editor', async () => {
    const plain = await renaming({}, { capabilities: {} })
    await expect(plain.rename('count/SKILL.md', 'count', 'tally')).rejects.toThrow('this editor')
    const inside = await renaming({}, { folders: ['count'] })
    await expect(inside.rename('count/SKILL.md', 'count', 'tally')).rejects.toThrow('Open the folder above')
  })

  it('has changed nothing when the move fails', async () => {
    const { box, rename, listed } = await renaming()
    const edit = await rename('count/SKILL.md', 'count', 'tally')
    box.write({ 'tally/SKILL.md': skillText('other') })
    expect(() => applyOnDisk(edit)).toThrow(/rename/)
    expect([box.text('count/SKILL.md'), box.text('tally/SKILL.md')]).toEqual([skillText(), skillText('other')])
    expect(listed()).toEqual(['count', 'count'])
  })
})

describe('moving a resource', () => {
  async function moved(from: string, to: string) {
    const root = 'histo/skills/count'
    const { box, editor } = await renaming({
      [`${root}/SKILL.md`]: skillText('count', 'Run `./scripts/a.py` by [it](references/a.md#top).'),
      [`${root}/references/a.md`]: '[run](../scripts/a.py)',
      [`${root}/scripts/a.py`]: '',
    })
    const files = [{ oldUri: editor.uri(`${root}/${from}`), newUri: editor.uri(`${root}/${to}`) }]
    applyOnDisk((await editor.request('workspace/willRenameFiles', { files })) ?? {})
    return [box.text(`${root}/SKILL.md`).split('\n').at(-1), box.text(`${root}/references/a.md`)]
  }

  it('updates each path under a moved folder, in its own style', async () => {
    expect(await moved('scripts', 'tools')).toEqual([
      'Run `./tools/a.py` by [it](references/a.md#top).',
      '[run](../tools/a.py)',
    ])
  })

  it('updates the links of the file that moves', async () => {
    expect(await moved('references/a.md', 'my notes.md')).toEqual([
      'Run `./scripts/a.py` by [it](my%20notes.md#top).',
      '[run](scripts/a.py)',
    ])
  })

  it.each([
    ['a.py', 'scripts/a.py', '```sh\npython a.py -o data.py\n```', '```sh\npython scripts/a.py -o data.py\n```'],
    [
      'a.py',
      'scripts/a.py',
      'Run `python $SKILL_DIR/a.py`, or a.py.',
      'Run `python $SKILL_DIR/scripts/a.py`, or scripts/a.py.',
    ],
    [
      'a.py',
      'scripts/a.py',
      '`other/a.py`, `a.pyc`\n\n```\n└── a.py\n```',
      '`other/a.py`, `a.pyc`\n\n```\n└── a.py\n```',
    ],
    [
      'scripts/a.py',
      'scripts/a b.py',
      '`python scripts/a.py`, `scripts/a.py`',
      '`python "scripts/a b.py"`, `scripts/a b.py`',
    ],
    ['scripts/a.py', 'scripts/a b.py', "```sh\npython 'scripts/a.py'\n```", "```sh\npython 'scripts/a b.py'\n```"],
    [
      'scripts/a.py',
      'scripts/a b.py',
      '```python\nopen("scripts/a.py")\n```',
      '```python\nopen("scripts/a b.py")\n```',
    ],
    ['scripts/a b.py', 'a b.py', '`python "scripts/a b.py"`', '`python "a b.py"`'],
    ['a b.py', 'scripts/c.py', '`python "a b.py"`', '`python "scripts/c.py"`'],
  ])('from %s to %s makes %j into %j', async (from, to, before, after) => {
    const { box, editor } = await workspaceWith({ 'count/SKILL.md': skillText('count', before), [`count/${from}`]: '' })
    const files = [{ oldUri: editor.uri(`count/${from}`), newUri: editor.uri(`count/${to}`) }]
    applyOnDisk((await editor.request('workspace/willRenameFiles', { files })) ?? {})
    expect(box.text('count/SKILL.md')).toBe(skillText('count', after))
  })

  it('leaves the paths of a file that leaves the Skill', async () => {
    expect((await moved('scripts/a.py', '../../a.py'))[1]).toBe('[run](../scripts/a.py)')
  })
})
