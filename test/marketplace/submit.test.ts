import { readdirSync } from 'node:fs'
import { check as isFormatted } from 'prettier'
import { describe, expect, it } from 'vitest'
import { webAddressOf } from '../../server/src/submission/git'
import { author, hasGit } from '../support/author'
import { DESCRIPTION, FAKE_TOKEN, frontmatter, jsonText, manifestText, profileText } from '../support/samples'

const skill = (name = 'count', description = DESCRIPTION, more = 'license: MIT') =>
  frontmatter(`name: ${name}\ndescription: ${description}\n${more}`)

it.each([
  ['git@github.com:lab/skills.git', 'https://github.com/lab/skills'],
  ['ssh://git@ssh.github.com:443/lab/skills.git/', 'https://github.com/lab/skills'],
  [`https://me:${FAKE_TOKEN}@github.com/lab/skills`, 'https://github.com/lab/skills'],
  ['https://git.lab.example:8443/a/b/c.git', 'https://git.lab.example:8443/a/b/c'],
  ['/srv/skills.git', undefined],
  ['C:\\skills', undefined],
])('reads a remote (%#)', (remote, address) => {
  expect(webAddressOf(remote)).toBe(address)
})

describe.runIf(hasGit)('submitting a Skill', () => {
  const FILES = { 'repo/skills/count/SKILL.md': skill() }
  const CONFIG = 'market/authoring/submissions/count/release.config.json'
  const FIRST = ['--set-version', '1.0.0', '--category', 'data analysis']
  const submit = (box, ...args: string[]) => box.report('submit', 'repo/skills/count', '--into', 'market', ...args)

  it('asks for what it cannot know, and then writes what Git knows', async () => {
    const box = author(FILES)
    expect(submit(box)).toMatchObject({ status: 1, questions: [{ flag: '--set-version' }, { flag: '--category' }] })
    expect(submit(box, '--set-version', '1.0').questions[0].problem).toMatch(/^"1\.0" .* three numbers/)
    expect(submit(box, ...FIRST)).toMatchObject({
      status: 0,
      steps: [
        expect.stringMatching(/^Push/),
        expect.stringMatching(/intake:skill -- --manifest \S+ --source \.\.\/repo$/),
        expect.anything(),
      ],
    })
    expect(box.json(CONFIG)).toEqual({
      schema_version: 1,
      id: 'count',
      version: '1.0.0',
      category: 'Data Analysis',
      source: { repository: 'https://github.com/Lab/skills', commit: box.head, path: 'skills/count' },
      license_files: ['LICENSE', 'skills/count/SKILL.md'],
    })
    expect(await isFormatted(box.text(CONFIG), { parser: 'json' })).toBe(true)
    expect(submit(box).submission).toMatchObject({ isNew: false })
    expect(readdirSync(box.path('market'))).toEqual(['authoring', 'specialists'])
  })

  it.each([
    [{ '.env': `GITHUB_TOKEN=${FAKE_TOKEN}` }, '.env'],
    [{ '.skillignore': 'lab.env', 'lab.env': 'DB_PASSWORD=plover-Quartz-81' }, 'lab.env'],
    [{ '.gitignore': 'key.txt', 'key.txt': FAKE_TOKEN }, 'key.txt'],
  ])('refuses a commit with a secret in a file that is not packed (%#)', (files, name) => {
    const box = author({
      ...FILES,
      ...Object.fromEntries(Object.entries(files).map(([path, text]) => [`repo/skills/count/${path}`, text])),
    })
    box.git('add', '--force', 'skills')
    box.commit()
    const { status, stdout, stderr } = box.run('submit', 'repo/skills/count', '--into', 'market', ...FIRST)
    expect([status, stdout + stderr]).toEqual([1, expect.stringContaining(`Nothing was written. "${name}" holds`)])
    expect(stdout + stderr).not.toMatch(new RegExp(`${FAKE_TOKEN}|plover`))
  })

  it.each(['github-work', 'github.com-work'])('takes the alias %s for no public address', (alias) => {
    expect(submit(author(FILES, `git@${alias}:lab/skills.git`), ...FIRST).error).toContain('git remote set-url --push')
  })

  it('tells of a refusal that the settings let pass', () => {
    const box = author({
      'repo/skills/count/SKILL.md': skill('count', '2024'),
      'repo/skillwright.json': jsonText({ rules: { 'marketplace/field-value': 'off' } }),
    })
    const { status, stdout } = box.run('submit', 'repo/skills/count', '--into', 'market', ...FIRST)
    expect([status, stdout]).toEqual([0, expect.stringMatching(/lets 1 error pass[^]*marketplace/)])
  })

  it('carries answers forward in the place where a maintainer filed them, and changes no version unasked', () => {
    const box = author(FILES)
    submit(box, ...FIRST, '--display-name', 'Colony Count')
    const filed = 'other/authoring/submissions/lab/count/release.config.json'
    box.write({ [filed]: box.text(CONFIG) })
    box.commit({ 'repo/skills/count/notes.md': 'More.' })
    const again = (...args) => box.report('submit', 'repo/skills/count', '--into', 'other', ...args)
    expect(again().questions).toMatchObject([{ key: 'version', suggestion: '1.0.1' }])
    expect(again('--set-version', '1.0.0').error).toMatch(/already has version 1\.0\.0/)
    expect(again('--set-version', '1.1.0').status).toBe(0)
    expect(box.json(filed)).toMatchObject({ version: '1.1.0', category: 'Data Analysis', display_name: 'Colony Count' })
  })

  it('lets a title follow SKILL.md, unless the author gave another', () => {
    const titled = (title) => ({ 'repo/skills/count/SKILL.md': skill('count', DESCRIPTION, `displayName: ${title}`) })
    const box = author(titled('Count'))
    submit(box, ...FIRST)
    box.commit(titled('Colony Count'))
    submit(box, '--set-version', '1.1.0')
    expect(box.json(CONFIG).display_name).toBe('Colony Count')
    submit(box, '--set-version', '1.2.0', '--display-name', 'Plate Count')
    box.commit(titled('Cell Count'))
    submit(box, '--set-version', '1.3.0')
    expect(box.json(CONFIG)).toMatchObject({ version: '1.3.0', display_name: 'Plate Count' })
  })

  it('takes the only Skill of a folder that also has a Specialist', () => {
    const box = author({
      ...FILES,
      'repo/lab/manifest.json': manifestText(),
      'repo/lab/specialist.json': profileText(),
    })
    expect(box.report('submit', 'repo', '--into', 'market', ...FIRST).status).toBe(0)
    expect(box.json(CONFIG).source.path).toBe('skills/count')
  })

  it('does not ask for what the system and Python left behind to be committed', () => {
    const box = author(FILES)
    box.write({ 'repo/skills/count/.DS_Store': 'x', 'repo/skills/count/scripts/__pycache__/a.cpython-312.pyc': 'x' })
    expect(submit(box, ...FIRST).status).toBe(0)
    box.write({ 'repo/skills/count/.notes': 'x' })
    expect(submit(box).error).toMatch(/changes to "skills\/count\/\.notes" are not committed/)
  })

  it('takes no version for higher that differs only after a "+"', () => {
    const box = author(FILES)
    submit(box, ...FIRST)
    expect(submit(box, '--set-version', '1.0.0+b').error).toMatch(/not higher/)
  })

  it('asks again for a version that is too low', () => {
    const box = author(FILES)
    submit(box, ...FIRST)
    expect(submit(box, '--set-version', '0.9.0')).toMatchObject({
      status: 1,
      questions: [
        { flag: '--set-version', suggestion: '0.9.0', problem: expect.stringMatching(/0.9.0 is not higher/) },
      ],
    })
  })

  const registered = (source) => ({
    'market/authoring/production.json': jsonText({
      releases: [
        {
          id: 'count',
          version: '1.0.0',
          source: { repository: 'https://github.com/lab/skills', path: 'skills/count', ...source },
        },
      ],
    }),
  })

  it.each([
    [/is published/, registered({})],
    [/already has a Skill named/, registered({ repository: 'https://github.com/other/skills' })],
    [/may never change/, registered({ path: 'count' })],
    [/reads as a number/, { 'repo/skills/count/SKILL.md': skill('count', '2024') }],
    [
      /no licence file/,
      { 'repo/LICENSE': '', 'repo/skills/count/SKILL.md': skill('count', DESCRIPTION, 'author: Lab') },
    ],
    [
      /commit lacks "a.csv"/,
      { 'repo/.gitignore': '*.csv', 'repo/skills/count/.skillignore': '!a.csv', 'repo/skills/count/a.csv': '1' },
    ],
    [/not valid JSON/, { [CONFIG]: '{' }],
  ])('refuses with %s', (message, files) => {
    expect(submit(author({ ...FILES, ...files }), ...FIRST, '--force')).toMatchObject({
      status: 1,
      error: expect.stringMatching(message),
    })
  })

  it('refuses uncommitted work in the Skill or its licence, and nowhere else', () => {
    const box = author(FILES)
    box.write({ 'repo/other.md': 'x', 'repo/LICENSE': 'MIT License, changed\n' })
    expect(submit(box, ...FIRST).error).toMatch(/"LICENSE" .*Commit/)
    box.git('checkout', 'LICENSE')
    expect(submit(box, ...FIRST).status).toBe(0)
  })

  it('refuses a prerelease, another host than GitHub, the top of a repository and a wrong checkout', () => {
    const box = author(FILES)
    expect(submit(box, '--set-version', '1.0.0-rc.1', '--category', 'Other').error).toMatch(/will not install/)
    expect(box.report('submit', 'repo/skills/count', '--into', 'repo').error).toMatch(/not a checkout/)
    expect(submit(author(FILES, 'https://git.lab.example/lab/skills'), ...FIRST).error).toMatch(/GitHub/)
    expect(author({ 'repo/SKILL.md': skill() }).report('submit', 'repo', '--into', 'market', ...FIRST).error).toMatch(
      /top of its repository/,
    )
  })
})

describe.runIf(hasGit)('submitting a Specialist', () => {
  const LONG = 'Streaks a plate with care. '.repeat(20).trim()
  const FILES = {
    'repo/lab/manifest.json': manifestText({ id: 'lab', version: '1.0.0' }),
    'repo/lab/specialist.json': profileText({ skill_ids: ['count', 'streak'], connector_ids: ['pubmed'] }),
    'repo/lab/skills/count/SKILL.md': skill(),
    'repo/lab/skills/streak/SKILL.md': skill('streak', LONG),
    'repo/lab/.notes': 'Not packed.',
  }
  const SHORT = ['--describe', 'streak=Streaks a plate.']
  const at = (version: string, file = 'release.config.json') => `market/specialists/lab/versions/${version}/${file}`
  const submit = (box, ...args: string[]) => box.report('submit', 'repo/lab', '--into', 'market', ...args)

  it('names the files that the checkout ignores, and finds them there on a second run', () => {
    const box = author({ ...FILES, 'repo/lab/dist/a.txt': 'A.', 'market/.git/HEAD': '', 'market/.gitignore': 'dist/' })
    expect(submit(box, ...SHORT).notes).toContainEqual(expect.stringContaining('"package/dist/a.txt"'))
    expect(submit(box, ...SHORT)).toMatchObject({ status: 0, submission: { isNew: false } })
    expect(box.report('check').diagnostics.map(({ code }) => code)).not.toContain('specialist/version-taken')
  })

  it('asks for a shorter description and cuts none, then writes a sound and formatted submission', async () => {
    const box = author(FILES)
    expect(submit(box).questions).toMatchObject([{ flag: '--describe streak=TEXT', suggestion: LONG, maxLength: 500 }])
    expect(box.exists('market/specialists/lab')).toBe(false)
    expect(submit(box, ...SHORT).status).toBe(0)
    expect(box.json(at('1.0.0'))).toMatchObject({
      source: { commit: box.head, license: 'MIT' },
      marketplace: { publisher: { id: 'lab', name: 'Lab', url: 'https://github.com/Lab' } },
      skills: [{ description: DESCRIPTION }, { description: 'Streaks a plate.' }],
      connectors: [{ id: 'pubmed', required: false, default_selected: true }],
    })
    expect(readdirSync(box.path(at('1.0.0', 'package')))).toEqual(['manifest.json', 'skills', 'specialist.json'])
    for (const filepath of [at('1.0.0'), at('1.0.0', 'package/specialist.json'), 'market/specialists/lab/README.md'])
      expect(await isFormatted(box.text(filepath), { filepath }), filepath).toBe(true)
    expect(box.report('check', 'market', '--target', 'marketplace').status).toBe(0)
    expect(submit(box).submission).toMatchObject({ isNew: false })
  })

  it("carries the author's answers forward, while copied texts follow the package", () => {
    const box = author(FILES)
    submit(box, ...SHORT, '--publisher-name', 'The Plate Lab')
    box.write({ [at('1.0.0')]: box.text(at('1.0.0')).replace('"required": false', '"required": true') })
    box.commit({ 'repo/lab/skills/count/SKILL.md': skill('count', 'Counts anew.') })
    expect(submit(box).error).toMatch(/already has version 1\.0\.0/)
    box.commit({ 'repo/lab/manifest.json': manifestText({ id: 'lab', version: '1.1.0' }) })
    expect(submit(box).status).toBe(0)
    expect(box.json(at('1.1.0'))).toMatchObject({
      marketplace: { publisher: { name: 'The Plate Lab' } },
      skills: [{ description: 'Counts anew.' }, { description: 'Streaks a plate.' }],
      connectors: [{ required: true }],
    })
    expect(submit(box, '--set-version', '1.0.5').error).toMatch(/already has version 1\.1\.0/)
  })

  it("lets an included Skill's title follow it, unless the author gave another", () => {
    const box = author(FILES)
    submit(box, ...SHORT)
    box.write({ [at('1.0.0')]: box.text(at('1.0.0')).replace('"Streak"', '"Plate Streaking"') })
    box.commit({ 'repo/lab/skills/count/SKILL.md': skill('count', DESCRIPTION, 'displayName: Colony Count') })
    submit(box, '--set-version', '1.1.0')
    expect(box.json(at('1.1.0')).skills.map((each) => each.display_name)).toEqual(['Colony Count', 'Plate Streaking'])
  })

  it('carries a licence forward, and says when its file seems to be another', () => {
    const box = author(FILES)
    const next = (version, ...flags) => {
      const { notes } = submit(box, '--set-version', version, ...flags)
      return [box.json(at(version)).source.license, ...notes.filter((note) => note.startsWith('The licence'))]
    }
    submit(box, ...SHORT)
    box.write({ 'repo/LICENSE': 'GNU GENERAL PUBLIC LICENSE\n' })
    expect(submit(box, '--set-version', '1.1.0').error).toMatch(/"LICENSE" .*Commit/)
    box.commit()
    expect(next('1.1.0')).toEqual(['MIT', expect.stringContaining('"LICENSE" is not the text of that licence')])
    expect(next('1.1.0', '--license', 'GPL-3.0-only', '--force')).toEqual(['GPL-3.0-only'])
    box.commit({ 'repo/LICENSE': 'GNU GENERAL PUBLIC LICENSE\nCopyright 2027\n' })
    expect(next('1.2.0')).toEqual(['GPL-3.0-only'])
    box.commit({ 'repo/LICENSE': 'MIT License\n' })
    expect(next('1.3.0')).toEqual(['GPL-3.0-only', expect.stringContaining('"LICENSE" is the text of MIT')])
  })

  it('takes a folder that a switch of branch left behind for no version', () => {
    const box = author(FILES)
    submit(box, ...SHORT, '--publisher-name', 'The Plate Lab')
    box.write({ [at('1.1.0', '.DS_Store')]: 'x', [at('2.0.0', 'notes.md')]: 'Mine.' })
    expect(submit(box, '--set-version', '1.1.0').status).toBe(0)
    expect(box.json(at('1.1.0')).marketplace.publisher.name).toBe('The Plate Lab')
    expect(submit(box, '--set-version', '2.0.0').error).toMatch(/already has version 2\.0\.0/)
  })

  it('refuses a description for a Skill that is not there, and a version that is higher only after a "+"', () => {
    const box = author(FILES)
    expect(submit(box, ...SHORT, '--describe', 'cuont=Counts.').error).toMatch(/"cuont".*no Skill of that name/)
    submit(box, ...SHORT)
    expect(submit(box, '--set-version', '1.0.0+b').error).toMatch(/not higher/)
  })

  it("does not write a namesake as the next version of someone else's Specialist", () => {
    const box = author(FILES)
    submit(box, ...SHORT)
    box.git('remote', 'set-url', 'origin', 'https://github.com/other/skills')
    expect(submit(box, '--set-version', '2.0.0')).toMatchObject({
      status: 1,
      submission: null,
      questions: [
        {
          flag: '--publisher-id',
          problem: expect.stringMatching(/already has a Specialist.*give "lab" as the publisher/),
        },
      ],
    })
    expect(submit(box, '--set-version', '2.0.0', '--publisher-id', 'lab').status).toBe(0)
  })

  it('replaces a version only when told to, and keeps a backup', () => {
    const box = author(FILES)
    submit(box, ...SHORT)
    const { submission } = submit(box, '--summary', 'Reads plates.', '--force')
    expect(box.json(at('1.0.0')).marketplace.summary).toBe('Reads plates.')
    expect(box.exists(`${submission.backup}/specialists/lab/versions/1.0.0/release.config.json`)).toBe(true)
  })

  it('writes no secret that an answer holds', () => {
    const box = author(FILES)
    expect(submit(box, '--describe', `streak=Use ${FAKE_TOKEN}`).status).toBe(1)
    expect(box.exists('market/specialists/lab')).toBe(false)
  })
})
