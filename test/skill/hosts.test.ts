import { describe, expect, it } from 'vitest'
import settingsSchema from '../../schemas/skillwright.schema.json'
import frontmatterSchema from '../../schemas/skill-frontmatter.schema.json'
import { HOSTS, TARGETS, isMarketplace } from '../../server/src/core/target'
import { check, fixed } from '../support/check'
import { DESCRIPTION, frontmatter, skillText } from '../support/samples'
import { sandbox } from '../support/sandbox'
import { rawZip } from '../support/zip'

// The marketplace, which also wants a licence, has tests of its own.
const ALL = TARGETS.filter((target) => !isMarketplace(target))
const fields = (lines) => frontmatter(`name: count\n${lines}`)
const withField = (line) => fields(`description: ${DESCRIPTION}\n${line}`)

it("lists exactly the table's hosts in the settings' schema", () => {
  const { targets, overrides } = settingsSchema.properties
  expect(targets.items.enum).toEqual(TARGETS)
  expect(overrides.items.properties.targets.items.enum).toEqual(TARGETS)
})

it("has the frontmatter's schema describe exactly the keys that some host knows", () => {
  const known = new Set(ALL.flatMap((target) => HOSTS[target].fields))
  expect(new Set(Object.keys(frontmatterSchema.properties))).toEqual(known)
})

it('is quiet on a clean Skill for every host', () => {
  expect(
    check({ 'count/SKILL.md': withField('license: MIT\nallowed-tools: Read\nmetadata:\n  lab: one') }, ALL).diagnostics,
  ).toEqual([])
})

it.each([
  [`\uFEFF${skillText()}`, 'skill/byte-order-mark', 'open-science spec claude-upload codex copilot'],
  [`\n${skillText()}`, 'skill/fence', 'open-science spec claude-code claude-upload codex copilot gemini'],
  [`---\n${skillText()}`, 'skill/fence', 'spec claude-code codex copilot'],
  [skillText().replace('---', '--- '), 'skill/fence', 'open-science claude-upload'],
  [skillText().replace('---', '---\t'), 'skill/fence', 'open-science spec claude-upload'],
  [skillText().replace('---', '---\u00a0'), 'skill/fence', 'open-science spec claude-upload gemini'],
  [skillText().replace('---', ' ---'), 'skill/fence', 'open-science spec claude-upload copilot gemini'],
  [skillText().replace('---', '--- # plates'), 'skill/fence', 'open-science claude-upload codex copilot gemini'],
  [skillText().replace('---', '----'), 'skill/fence', 'open-science spec claude-upload codex copilot gemini'],
  [skillText().replace('\n---', '\n----'), 'skill/fence', 'codex gemini'],
  [Buffer.from(`${skillText()}Use 5 µl.`, 'latin1'), 'skill/not-utf8', 'open-science spec codex'],
  [fields(`Description: ${DESCRIPTION}`), 'skill/field-unknown', 'spec claude-code claude-upload codex copilot'],
  [
    frontmatter(`name: count\ndescription: ${DESCRIPTION}`, 'Say `ship !` or `wait`.'),
    'skill/accidental-command',
    'claude-code',
  ],
  [withField('allowed-tools: [Read, Grep]'), 'skill/field-type', 'spec'],
  [fields('description: Use when: given'), 'skill/yaml-syntax', 'open-science spec claude-upload'],
  [fields('description: **Always** count'), 'skill/yaml-syntax', 'open-science spec claude-upload codex'],
  [
    fields('description: Counts.\n  Use when: given'),
    'skill/yaml-syntax',
    'open-science spec claude-code claude-upload codex copilot',
  ],
  [
    fields('description:\u00a0Counts'),
    'skill/yaml-syntax',
    'open-science spec claude-code claude-upload codex copilot',
  ],
  [withField('description: Again'), 'skill/yaml-syntax', 'open-science spec claude-code codex'],
  [withField('license: MIT\nlicense: MIT'), 'skill/yaml-syntax', 'open-science spec claude-code'],
  [frontmatter(`description: ${DESCRIPTION}`), 'skill/name-missing', 'open-science spec claude-upload gemini'],
  [fields(`description: ${'🧫'.repeat(600)}`), 'skill/description-too-long', 'open-science copilot'],
  [fields('description: Counts if n > 30'), 'skill/description-markup', 'claude-upload'],
  [fields('description: Counts a <plate>'), 'skill/description-markup', 'claude-upload copilot'],
  [
    fields(`description: Counts if p < 0.05. ${'Also plots. '.repeat(30)}Needs n > 3.`),
    'skill/description-markup',
    'claude-upload copilot',
  ],
  [withField('compatibility: ' + 'x'.repeat(501)), 'skill/field-type', 'spec claude-upload'],
  [withField('Description: Again'), 'skill/field-unknown', 'spec claude-upload copilot'],
  [withField('metadata: lab'), 'skill/field-type', 'spec claude-code codex copilot'],
])('reports %j once, for the hosts that it concerns', (text, code, hosts) => {
  const { diagnostics } = check({ 'count/SKILL.md': text }, ALL)
  expect(diagnostics.map((diagnostic) => [diagnostic.code, Object.keys(diagnostic.hosts).join(' ')])).toEqual([
    [code, hosts],
  ])
  for (const target of ALL)
    expect(check({ 'count/SKILL.md': text }, [target]).diagnostics).toHaveLength(
      hosts.split(' ').includes(target) ? 1 : 0,
    )
})

it('takes the worst severity, and names what each host does', () => {
  const [diagnostic] = check({ 'plates/SKILL.md': skillText() }, ['open-science', 'spec', 'codex']).diagnostics
  expect(diagnostic).toMatchObject({ severity: 'error', hosts: { 'open-science': 'warning', spec: 'error' } })
  expect(diagnostic.message).toMatch(/Open-Science will use the name.*the Agent Skills spec will refuse/)
  expect(diagnostic.message).not.toContain('Codex')
})

it('says no more of a bad name than that Copilot may skip it', () => {
  const [{ message }] = check({ 'Count/SKILL.md': skillText('Count') }, ['copilot']).diagnostics
  expect(message).toContain('Copilot may skip this Skill.')
})

it('goes on to the fields for a host that forgives the YAML', () => {
  const text = frontmatter(`name: ${'a'.repeat(65)}\ndescription: Use when: given`)
  expect(check({ 'count/SKILL.md': text }, ['codex']).diagnostics.map(({ code }) => code)).toEqual([
    'skill/name-invalid',
  ])
})

it("keeps installsAs to Open-Science's verdict whatever the target", () => {
  expect(check({ 'mcp-count/SKILL.md': skillText('mcp-count') }, ['spec'])).toMatchObject({
    faults: [],
    installs: ['external-mcp-count'],
  })
})

it.each([
  ['allowed-tools: [Read, "Bash(git add:*)"]', 'allowed-tools: Read Bash(git add:*)'],
  ['allowed-tools:\n  - Read\n  - Grep', 'allowed-tools: Read Grep'],
  ['metadata: { lab: one, version: "1.0" }', 'metadata:\n  lab: one\n  version: "1.0"'],
  ['compatibility: [file] [format]', 'compatibility: "[file] [format]"'],
  ['compatibility: [Beta] needs [R]', 'compatibility: "[Beta] needs [R]"'],
])('mends %j safely for the spec', (before, after) => {
  const files = { 'count/SKILL.md': withField(before) }
  expect(check(files, ['spec']).faults).toHaveLength(1)
  expect(fixed(files, { targets: ['spec'] }).text('count/SKILL.md')).toBe(withField(after))
})

it.each(['allowed-tools:\n  - Read # for the table\n  - Grep', 'allowed-tools: [Read, Grep', 'license: [MIT, CC0]'])(
  'does not guess at %j',
  (line) => {
    const files = { 'count/SKILL.md': withField(line) }
    expect(fixed(files, { targets: ['spec'] }).text('count/SKILL.md')).toBe(withField(line))
  },
)

it('lets a command that is meant stand, and only hints at a "!" that ends a word', () => {
  const saying = (body) =>
    check({ 'count/SKILL.md': frontmatter(`name: count\ndescription: ${DESCRIPTION}`, body) }, ALL)
  expect(saying('Today is !`date`, so use `git log`.').diagnostics).toEqual([])
  expect(saying('Look for `#REF!` and `#N/A`.').diagnostics).toMatchObject([{ severity: 'info' }])
})

it('knows who misses a skill.md', () => {
  const [{ hosts }] = check({ 'count/skill.md': skillText() }, ALL).diagnostics
  expect(Object.keys(hosts)).toEqual(['open-science', 'claude-code', 'codex', 'copilot', 'gemini'])
})

it('does not fail UTF-16 for Gemini, and says that the fields are unchecked', () => {
  const { diagnostics } = check({ 'count/SKILL.md': Buffer.from(`\uFEFF${skillText()}`, 'utf16le') }, ['gemini'])
  expect(diagnostics).toMatchObject([{ code: 'skill/not-utf8', severity: 'info' }])
})

it.each([
  [199, []],
  [200, ['error budget/host-file-count']],
])('judges an upload of SKILL.md and %i other files', (count, faults) => {
  const others = Array.from({ length: count }, (_, index) => [`count/data/${index}.txt`, 'x'])
  expect(check({ 'count/SKILL.md': skillText(), ...Object.fromEntries(others) }, ALL).faults).toEqual(faults)
})

it.each([
  ['demo/SKILL.md', 'skill/second-document'],
  ['.claude-plugin/plugin.json', 'skill/plugin-manifest'],
])('refuses an archive that holds %s for an upload alone', (path, code) => {
  const box = sandbox({ 'count.zip': rawZip({ 'count/SKILL.md': skillText(), [`count/${path}`]: skillText('demo') }) })
  const errors = (target) =>
    JSON.parse(box.run('preview', 'count.zip', '--target', target, '--format', 'json').stdout)
      .diagnostics.filter(({ severity }) => severity === 'error')
      .map((diagnostic) => diagnostic.code)
  expect(errors('claude-upload')).toEqual([code])
  expect(errors('open-science')).toEqual([])
})

it('names what is not text under metadata, and joins it where all are lists', () => {
  const lists = { 'count/SKILL.md': withField('metadata:\n  lab: one\n  tags:\n    - agar\n    - cfu\n  os: [mac]') }
  const { faults, diagnostics } = check(lists, ['spec'])
  expect(faults).toContain('error skill/field-type «tags»')
  expect(diagnostics[0].message).toContain('Write "tags" and "os" as text')
  expect(fixed(lists, { unsafe: true, targets: ['spec'] }).text('count/SKILL.md')).toBe(
    withField('metadata:\n  lab: one\n  tags: agar, cfu\n  os: mac'),
  )
  for (const lines of ['metadata:\n  {tags: [a, b]}', 'metadata:\n  tags:\n    - a # the first\n    - b'])
    expect(check({ 'count/SKILL.md': withField(lines) }, ['spec']).diagnostics[0].fixes).toEqual([])
  const [ofMap] = check({ 'count/SKILL.md': withField('metadata:\n  needs:\n    r: "4"') }, ['spec']).diagnostics
  expect(ofMap).toMatchObject({ marked: 'needs', fixes: [] })
})

it('says how long a text is that is too long', () => {
  const [{ message }] = check({ 'count/SKILL.md': withField(`compatibility: ${'x'.repeat(501)}`) }, [
    'spec',
  ]).diagnostics
  expect(message).toContain('It has 501 characters. Shorten it.')
})

describe("an upload to Claude, as Anthropic's script judges it", () => {
  const FIELDS = 'name: count\ndescription: Counts cells.'
  const faultsOf = (text) => check({ 'count/SKILL.md': text }, ['claude-upload']).faults

  it.each(['3.11', '2026-01-31', 'yes'])('takes %s for no text until it is quoted', (value) => {
    const text = frontmatter(`${FIELDS}\ncompatibility: ${value}`)
    expect(faultsOf(text)).toEqual([`error skill/field-type «${value}»`])
    const mended = fixed({ 'count/SKILL.md': text }, { targets: ['claude-upload'] }).text('count/SKILL.md')
    expect([mended, faultsOf(mended)]).toEqual([text.replace(value, `"${value}"`), []])
  })

  it('takes 3.11.2 for text', () => expect(faultsOf(frontmatter(`${FIELDS}\ncompatibility: 3.11.2`))).toEqual([]))
})
