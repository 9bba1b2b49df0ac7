import { expect, it } from 'vitest'
import settingsSchema from '../../schemas/skillwright.schema.json'
import frontmatterSchema from '../../schemas/skill-frontmatter.schema.json'
import { HOSTS, TARGETS } from '../../server/src/core/target'
import { check } from '../support/check'
import { DESCRIPTION, frontmatter, skillText } from '../support/samples'

const ALL = [...TARGETS]
const fields = (lines) => frontmatter(`name: count\n${lines}`)
const withField = (line) => fields(`description: ${DESCRIPTION}\n${line}`)

it("lists exactly the table's hosts in the settings' schema", () => {
  const { targets, overrides } = settingsSchema.properties
  expect(targets.items.enum).toEqual(ALL)
  expect(overrides.items.properties.targets.items.enum).toEqual(ALL)
})

it("has the frontmatter's schema describe exactly the keys that some host knows", () => {
  const known = new Set(ALL.flatMap((target) => HOSTS[target].fields))
  expect(new Set(Object.keys(frontmatterSchema.properties))).toEqual(known)
})

it('is quiet on a clean Skill for every host', () => {
  expect(check({ 'count/SKILL.md': withField('license: MIT\nmetadata:\n  lab: one') }, ALL).diagnostics).toEqual([])
})

it.each([
  [`\uFEFF${skillText()}`, 'skill/byte-order-mark', 'open-science spec claude-upload codex gemini'],
  [fields('description: Use when: given'), 'skill/yaml-syntax', 'open-science spec claude-upload'],
  [fields('description: **Always** count'), 'skill/yaml-syntax', 'open-science spec claude-upload codex'],
  [
    fields('description: Counts.\n  Use when: given'),
    'skill/yaml-syntax',
    'open-science spec claude-code claude-upload codex',
  ],
  [withField('description: Again'), 'skill/yaml-syntax', 'open-science spec claude-code codex'],
  [withField('license: MIT\nlicense: MIT'), 'skill/yaml-syntax', 'open-science spec claude-code'],
  [frontmatter(`description: ${DESCRIPTION}`), 'skill/name-missing', 'open-science spec claude-upload gemini'],
  [fields(`description: ${'🧫'.repeat(600)}`), 'skill/description-too-long', 'open-science copilot'],
  [fields('description: Counts if n > 30'), 'skill/description-markup', 'claude-upload'],
  [fields('description: Counts a <plate>'), 'skill/description-markup', 'claude-upload copilot'],
  [withField('allowed-tools: Read'), 'skill/field-unknown', 'copilot'],
  [withField('compatibility: ' + 'x'.repeat(501)), 'skill/field-type', 'spec claude-upload'],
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
