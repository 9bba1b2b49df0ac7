import { describe, expect, it } from 'vitest'
import { LEAF_KEY, licensedSkill, skillRelease, specialistRelease } from '../../server/src/marketplace/rules/samples'
import { profileSample } from '../../server/src/specialist/rules/samples'
import { workspaceWith } from '../authoring/support'
import { check, checkBox, fixed } from '../support/check'
import { sandbox } from '../support/sandbox'

const OF_SKILL = 'authoring/submissions/audit/release.config.json'
const VERSION = 'specialists/botanist/versions/1.0.0'
const codesOf = (files) => check(files).diagnostics.flatMap(({ severity, code }) => (severity === 'info' ? [] : code))

it("leaves another tool's file of that name alone, and lists ours as no package", () => {
  expect(check({ 'release.config.json': '{ "branches": ["main"], ' }).diagnostics).toEqual([])
  expect(check(skillRelease())).toMatchObject({ packages: [], diagnostics: [] })
  expect(sandbox(skillRelease()).run('check', OF_SKILL).stdout).toBe('No faults.\n')
})

describe("a Skill's", () => {
  it.each([
    ['json/invalid-value', { category: 'data-analysis' }],
    ['json/invalid-value', { version: '1.0' }],
    ['json/invalid-value', { license_files: [] }],
    ['json/repeated-item', { license_files: ['LICENSE', 'LICENSE'] }],
    ['json/unknown-key', { displayName: 'Audit' }],
    ['json/missing-key', { category: undefined }],
    ['release/path', { license_files: ['../LICENSE'] }],
    ['release/not-installable', { id: 'mcp-audit' }],
  ])('gets %s for %j', (code, changes) => {
    expect(codesOf(skillRelease(changes))).toEqual([code])
  })

  it('is known by its keys outside a checkout, and cannot name the top of a repository', () => {
    expect(codesOf({ 'release.config.json': skillRelease({}, '.')[OF_SKILL] })).toEqual(['release/path'])
  })

  it('gets safe fixes for what can mean only one thing', () => {
    const box = fixed(skillRelease({ category: 'data-analysis', version: 'v1.0' }, 'skills\\audit\\'))
    expect(box.text(OF_SKILL)).toBe(skillRelease()[OF_SKILL])
  })

  it("is compared with the Skill in the author's own repository", () => {
    const files = { '.git/HEAD': '', LICENSE: '', ...licensedSkill(), ...skillRelease({ id: 'review' }, 'audit') }
    expect(check(files).faults).toEqual([
      'error release/source-differs «"review"»',
      'warning release/source-differs «"LICENSE"»',
    ])
  })
})

describe("a Specialist's", () => {
  const pubmed = (required, default_selected) => ({ connectors: [{ id: 'pubmed', required, default_selected }] })

  it.each([
    ['release/skills', { skills: [] }],
    ['release/skills', { skills: [LEAF_KEY, LEAF_KEY] }],
    ['release/skills', { skills: [{ ...LEAF_KEY, name: 'Leaf Key' }] }],
    ['release/skills', { skills: [LEAF_KEY, { ...LEAF_KEY, id: 'root', name: 'root', path: 'skills/root' }] }],
    ['json/invalid-value', { skills: [{ ...LEAF_KEY, description: 'x'.repeat(501) }] }],
    ['json/invalid-value', { source: { repository: 'http://lab.example', commit: 'a'.repeat(40), license: 'MIT' } }],
    ['json/invalid-value', { source: { repository: 'https://lab.example', commit: 'main', license: 'MIT' } }],
    ['json/invalid-value', { skills: [LEAF_KEY, null] }],
    ['json/unknown-key', { schema_version: 1 }],
    ['json/unknown-key', { skills: [{ ...LEAF_KEY, id: undefined, Id: 'leaf-key' }] }],
    ['json/missing-key', { skills: [{ ...LEAF_KEY, id: undefined }] }],
    ['json/invalid-value', { skills: [{ ...LEAF_KEY, id: 'Leaf Key' }] }],
    ['release/skills', { skills: [{ ...LEAF_KEY, id: 'leaf-kye' }] }],
    ['release/connectors', pubmed(false, true)],
    ['release/connectors', pubmed(true, false)],
  ])('gets %s (%#)', (code, changes) => {
    expect(codesOf(specialistRelease(changes))).toEqual([code])
  })

  it("gets one fault for a Connector's misspelt id key", () => {
    const files = {
      ...specialistRelease({ connectors: [{ Id: 'pubmed', required: false, default_selected: true }] }),
      [`${VERSION}/package/specialist.json`]: profileSample({ skill_ids: ['leaf-key'], connector_ids: ['pubmed'] }),
    }
    expect(codesOf(files)).toEqual(['json/unknown-key'])
  })

  it('has a mistyped id mended, and not the name and path that are right', () => {
    const box = fixed(specialistRelease({ skills: [{ ...LEAF_KEY, id: 'leaf-kye' }] }), { unsafe: true })
    expect(JSON.parse(box.text(`${VERSION}/release.config.json`)).skills).toEqual([LEAF_KEY])
  })

  it('makes the dot files of the package beside it count', () => {
    const notes = {
      [`${VERSION}/package/.notes`]: 'https://atlas.s3.amazonaws.com/a',
      [`${VERSION}/package/.zeros`]: '0'.repeat(50_000),
    }
    const codes = check({ ...specialistRelease(), ...notes }, ['marketplace']).diagnostics.map(({ code }) => code)
    expect(codes).toEqual(['marketplace/forbidden-text', 'marketplace/specialist-too-large'])
  })

  it('counts an emoji as one character', () => {
    expect(codesOf(specialistRelease({ skills: [{ ...LEAF_KEY, description: '🌿'.repeat(500) }] }))).toEqual([])
    expect(codesOf(specialistRelease({ skills: [{ ...LEAF_KEY, id: '🌿'.repeat(100) }] }))).toEqual([
      'json/invalid-value',
    ])
  })

  it('decides what the summary says of the package beside it', () => {
    const summaryOf = (changes) => sandbox(specialistRelease(changes)).run('check', '--target', 'marketplace').stdout
    expect(summaryOf({})).toContain('The marketplace will take the Specialist.')
    expect(summaryOf({ skills: [] })).toContain('The marketplace will not take the Specialist as it is.')
  })

  it('says so where its refusal is hidden', () => {
    const box = sandbox(specialistRelease({ skills: [] }))
    expect(box.run('check', '--target', 'marketplace', '--rule', 'skill/fence').stdout).toContain('is not shown')
  })

  it('gets the entries that it lacks from a fix', () => {
    const profile = profileSample({ skill_ids: ['leaf-key'], connector_ids: ['pubmed'] })
    const box = fixed(
      { ...specialistRelease({ skills: [] }), [`${VERSION}/package/specialist.json`]: profile },
      { unsafe: true },
    )
    expect(checkBox(box).faults).toEqual([])
    expect(JSON.parse(box.text(`${VERSION}/release.config.json`))).toMatchObject({
      skills: [{ display_name: 'Leaf Key' }],
      ...pubmed(false, true),
    })
  })
})

it('has completion and hover for both kinds', async () => {
  const { labels, askAt } = await workspaceWith({ ...skillRelease(), ...specialistRelease() })
  expect(JSON.stringify(await askAt('hover', OF_SKILL, 'commit'))).toContain('40 lowercase')
  expect(await labels(OF_SKILL, '{ "category": ‸ }')).toContain('"Protocol Design"')
  expect(await labels(`${VERSION}/release.config.json`, '{ "skills": [{ "id": ‸ }] }')).toContain('"leaf-key"')
})
