import { createServer } from 'node:http'
import fc from 'fast-check'
import MarkdownIt from 'markdown-it'
import { describe, expect, it, onTestFinished } from 'vitest'
import { InsertTextFormat } from 'vscode-languageserver'
import { asText } from '../../server/src/authoring/explanation'
import { FAKE_TOKEN, frontmatter, skillText, templateText } from '../support/samples'
import { specialist, workspaceWith } from './support'

const SKILL = 'count/SKILL.md'
const PROFILE = 'micro/specialist.json'
const FILES = {
  [SKILL]: skillText(),
  'count/scripts/run.py': '',
  'count/references/my notes.md': '',
  'count/references/agar.md': '',
  'count/.env': '',
  ...specialist('micro'),
  'micro/skills/stain/SKILL.md': skillText('stain'),
  'freezer.json': templateText(),
  'skillwright.json': '{}',
  'README.md': '',
  'web/manifest.json': '{}',
}

describe('completion', () => {
  it('offers the missing keys that the chosen hosts read', async () => {
    const { labels, show } = await workspaceWith(FILES)
    const text = frontmatter('Name: count\n‸')
    expect((await labels(SKILL, text)).slice(0, 3)).toEqual(['description', 'displayName', 'author'])
    await show('skillwright.json', '{ "targets": ["codex"] }')
    expect(await labels(SKILL, text)).toEqual(['description', 'metadata'])
  })

  it('completes half-typed frontmatter', async () => {
    const { take, labels } = await workspaceWith(FILES)
    expect(await take(SKILL, '---\nname: a: b\nlic‸', 'license')).toBe('---\nname: a: b\nlicense: ')
    expect(await take(SKILL, '---\r\nli‸x: MIT\r\n---\r\n', 'license')).toBe('---\r\nlicense: MIT\r\n---\r\n')
    expect(await take(SKILL, frontmatter('name:‸'), 'count')).toBe(frontmatter('name: count'))
    expect(await take(SKILL, frontmatter('license: "A‸"'), 'Apache-2.0')).toBe(frontmatter('license: "Apache-2.0"'))
    expect(await labels(SKILL, frontmatter('disable-model-invocation: ‸'))).toEqual(['true', 'false'])
    expect(await labels(SKILL, frontmatter('description: >\n  li‸'))).toEqual([])
    expect((await labels(SKILL, '‸'))[0]).toContain('name, description')
  })

  it("completes the Skill's packaged files, but does not interrupt prose", async () => {
    const { take, labels } = await workspaceWith(FILES)
    const body = (text: string) => skillText('count', text)
    expect(await labels(SKILL, body('Run `‸`'))).toEqual([
      'references/agar.md',
      'references/my notes.md',
      'scripts/run.py',
    ])
    expect(await take(SKILL, body('[a](./ref‸)'), 'references/my notes.md')).toBe(
      body('[a](./references/my%20notes.md)'),
    )
    expect(await take(SKILL, body('Run scripts/r‸.'), 'scripts/run.py')).toBe(body('Run scripts/run.py.'))
    expect(await labels(SKILL, body('```\npython ${CLAUDE_SKILL_DIR}/scripts/‸'))).toEqual(['scripts/run.py'])
    expect(await labels('count/references/agar.md', '[a](‸)')).toEqual([
      '../SKILL.md',
      '../scripts/run.py',
      'my notes.md',
    ])
    for (const text of ['The scr‸', 'See https://x.org/‸', 'and/‸', 'So (‸', '`a` and `b`‸'])
      expect(await labels(SKILL, body(text))).toEqual([])
  })

  it('offers the keys that fit the transport', async () => {
    const { labels } = await workspaceWith(FILES)
    const head = '{"schema_version":1,"kind":"open-science.connector","name":"a","display_name":"A","description":"a",'
    const keys = async (rest: string) => (await labels('freezer.json', head + rest)).sort()
    expect(await keys('"transport":"stdio", ‸}')).toEqual(['args', 'command', 'required_secrets'])
    expect(await keys('"transport":"sse", "‸')).toEqual(['oauth', 'required_secrets', 'url'])
    expect(await keys('"transport":"stdio","required_secrets":{‸')).toEqual(['environment'])
    expect(await keys('"transport":"sse","oauth":{},"required_secrets":{‸}}')).toEqual(['oauth_client_secret'])
    expect(await keys('"transport": ‸}')).toEqual(['"sse"', '"stdio"', '"streamable_http"'])
  })

  it('offers names that are not listed yet: bundled, then near, then built in', async () => {
    const { items, labels, take } = await workspaceWith(FILES)
    expect((await items(PROFILE, '{"skill_ids": ["‸"]}')).slice(0, 3)).toMatchObject([
      { label: '"stain"', detail: 'Included in this Specialist' },
      { label: '"count"' },
      { label: '"alphafold2"', detail: 'Built into Open-Science' },
    ])
    expect((await labels(PROFILE, '{"skill_ids": ["stain", ‸'))[0]).toBe('"count"')
    expect(await take(PROFILE, '{"connector_ids": ["fr‸]\n}', '"freezer"')).toBe('{"connector_ids": ["freezer"]\n}')
  })

  it('leaves the closing quote in place, for an editor that replaces nothing after the cursor', async () => {
    const { items, take } = await workspaceWith(FILES, { clientInfo: { name: 'Neovim' } })
    const marked = '{"skill_ids": ["st‸"]}'
    const { textEdit, insertTextFormat } = (await items(PROFILE, marked)).find(({ label }) => label === '"stain"')
    expect(textEdit).toMatchObject({ newText: '"stain', range: { end: { character: marked.indexOf('‸') } } })
    expect(insertTextFormat).toBe(InsertTextFormat.PlainText)
    for (const typed of ['"‸"', '"st‸"', '"s‸ain"', '"c‸ount"'])
      expect(await take(PROFILE, `{"skill_ids": [${typed}]}`, '"stain"')).toBe('{"skill_ids": ["stain"]}')
  })

  it('serves the manifest and the settings, and no file of another tool', async () => {
    const { labels } = await workspaceWith(FILES)
    expect(await labels('micro/manifest.json', '{"id":"a","version":"1.0.0",‸}')).toEqual([
      'schema_version',
      'exported_with_app_version',
    ])
    expect(await labels('skillwright.json', '{"overrides":[{"rules":{"‸"}}]}')).toContain('check/failed')
    expect(await labels('web/manifest.json', '{‸}')).toEqual([])
    expect(await labels('README.md', '`‸`')).toEqual([])
  })

  it('fetches no schema that a file names', async () => {
    const fetched = []
    const server = createServer((request, response) => response.end(void fetched.push(request.url)))
    await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve))
    onTestFinished(() => void server.close())
    const { labels } = await workspaceWith(FILES)
    expect(await labels(PROFILE, `{"$schema":"http://127.0.0.1:${server.address().port}/s.json", ‸}`)).toContain(
      'skill_ids',
    )
    expect(fetched).toEqual([])
  })

  it('sends plain text to an editor without snippets', async () => {
    const { take } = await workspaceWith(FILES, { capabilities: {} })
    expect(await take(SKILL, frontmatter('desc‸'), 'description')).toBe(frontmatter('description: ""'))
    expect(await take(PROFILE, '{‸}', 'skill_ids')).toBe('{"skill_ids": []}')
  })
})

describe('hover', () => {
  async function hovering() {
    const { ask } = await workspaceWith(FILES)
    return async (file: string, marked: string) => (await ask('hover', file, marked))?.contents.value
  }

  it('shows what the app reads, and its length against the limit', async () => {
    const hover = await hovering()
    expect(await hover(SKILL, frontmatter('name: Data ‸Audit'))).toContain(
      '10 of 64 characters. It installs it as `data-audit`',
    )
    expect(await hover(SKILL, frontmatter('name: a\ndescr‸iption: Counts   all #1'))).toContain(
      '> Counts all\n\n10 of 1,024',
    )
    expect(await hover(SKILL, frontmatter(`name: a\ndescription: >\n  ‸${'x'.repeat(1030)}`))).toContain(
      '**6 too many**',
    )
    expect(await hover(SKILL, frontmatter('na‸me: a\ndescription: a: b'))).toContain('reads no name')
    expect(await hover('micro/skills/stain/SKILL.md', frontmatter('na‸me: dye'))).toContain('drops it')
    expect(await hover(SKILL, frontmatter('sh‸ell: bash'))).toContain('Read by Claude Code.')
  })

  it("shows a user's text as text, without its secrets", async () => {
    const hover = await hovering()
    const shown = await hover(SKILL, frontmatter(`name: a\ndescription: ‸See ![a](http://a.example) <b> ${FAKE_TOKEN}`))
    expect(shown).toContain(String.raw`See \!\[a\](http\://a.example) \<b\> \*\*`)
    expect(shown).not.toContain(FAKE_TOKEN.slice(-12))
    expect(await hover('freezer.json', templateText({ args: ['--password=hunter‸2'] }))).not.toContain('hunter')
  })

  it('escapes no ordinary punctuation, and all that Markdown would take for a mark', () => {
    const ordinary = 'Use when: a table (../raw_data/plate-1.csv) is "new", isn\'t it?'
    expect(asText(ordinary)).toBe(ordinary)
    expect(asText('www.a.example https://a.example b@a.example')).toBe(
      String.raw`www\.a.example https\://a.example b\@a.example`,
    )
    const markdown = new MarkdownIt({ html: true })
    const pieces = [...'!"#$%&\'()*+,-./:;<=>?@[\\]^_`{|}~ a1é', '__', '**', '--', '](', 'amp;']
    fc.assert(
      fc.property(fc.string({ unit: fc.constantFrom(...pieces), maxLength: 8 }), (typed) => {
        const text = typed.replace(/ +/g, ' ').trim()
        fc.pre(text !== '')
        expect(markdown.render(asText(typed))).toBe(`<p>${markdown.utils.escapeHtml(text)}</p>\n`)
      }),
      { numRuns: 5000 },
    )
  })

  it('explains JSON keys, listed names and rule codes', async () => {
    const hover = await hovering()
    expect(await hover(PROFILE, '{"system_‸prompt": "abc", ')).toContain('3 of 32,768 characters')
    expect(await hover(PROFILE, '{"skill_ids": ["st‸ain"]}')).toContain('Counts colonies')
    expect(await hover(PROFILE, '{"connector_ids": ["pub‸med"]}')).toContain('built into Open-Science')
    expect(await hover(PROFILE, '{"skill_ids": ["no‸ne"]}')).toContain('No Skill of this name')
    expect(await hover('skillwright.json', '{"rules": {"check/‸failed": "off"}}')).toContain('A check could not finish')
  })
})

it.each([
  ['```bash\npython scripts/r‸\n```\n', 'scripts/run it.py', '```bash\npython "scripts/run it.py"\n```\n'],
  ['Read `scripts/run i‸`.\n', 'scripts/run it.py', 'Read `scripts/run it.py`.\n'],
])('completes a path with a space in %j', async (body, label, after) => {
  const { take } = await workspaceWith({ 'count/SKILL.md': skillText(), 'count/scripts/run it.py': '' })
  expect(await take('count/SKILL.md', skillText('count', body), label)).toBe(skillText('count', after))
})

it('makes up no arguments for a template', async () => {
  const { take } = await workspaceWith({ 'freezer.json': templateText() })
  const typed = '{ "kind": "open-science.connector", "transport": "stdio", "ar‸" }'
  expect(await take('freezer.json', typed, 'args')).toMatch(/"args": \[(?:\$\d)?\]/)
})
