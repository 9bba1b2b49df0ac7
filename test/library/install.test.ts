import {
  chmodSync,
  cpSync,
  existsSync,
  lstatSync,
  readdirSync,
  readlinkSync,
  renameSync,
  rmSync,
  statSync,
} from 'node:fs'
import { resolve } from 'node:path'
import { afterEach, describe, expect, it, vi } from 'vitest'
import { UsageError } from '../../server/src/core/errors'
import { previewImport } from '../../server/src/library/import'
import { installSkills, previewInstall } from '../../server/src/library/install'
import { listPlaces, uninstallSkills } from '../../server/src/library/uninstall'
import { findSources } from '../../server/src/shipping/sources'
import { checkScope, openScope } from '../../server/src/workspace/check'
import { DESCRIPTION, FAKE_TOKEN, frontmatter, manifestText, profileText, skillText } from '../support/samples'
import { type Files, sandbox } from '../support/sandbox'
import { rawZip } from '../support/zip'
import { killedAt } from './killed-at'
import { contentOf } from './samples'

const COPY = 'home/.claude/skills/count'
const [ONE, TWO] = [skillText('count', 'One.\n'), skillText('count', 'Two.\n')]

afterEach(() => vi.unstubAllEnvs())

/** A Skill `count` in a folder of another name, and a home folder that lasts for one test. */
function author(files: Files = {}) {
  const box = sandbox({ 'src/Colonies/SKILL.md': ONE, 'home/.profile': '', 'project/README.md': '', ...files })
  for (const name of ['HOME', 'USERPROFILE']) vi.stubEnv(name, box.path('home'))
  vi.stubEnv('CLAUDE_CONFIG_DIR', undefined)
  const request = { paths: [box.path('src')], host: 'claude-code' }
  return {
    box,
    request,
    install: (more = {}) => installSkills({ ...request, ...more }),
    uninstall: (more = {}) => uninstallSkills({ names: ['count'], host: 'claude-code', ...more }),
  }
}

const actions = ({ skills }) => skills.map(({ action }) => action)

describe('install', () => {
  it('says how to call the Skill, or one of several', async () => {
    const { box, install } = author({ 'more/plot/SKILL.md': skillText('plot') })
    expect((await install()).usage).toBe('To call it, type /count in Claude Code.')
    const paths = [box.path('src'), box.path('more')]
    expect((await install({ paths })).usage).toBe('To call one of them, type /plot in Claude Code.')
  })

  it.each([
    ['open-science', 'home/.open-science/skills/personal', null],
    ['claude-code', 'home/.claude/skills', 'project/.claude/skills'],
    ['codex', 'home/.agents/skills', 'project/.agents/skills'],
    ['copilot', 'home/.copilot/skills', 'project/.github/skills'],
    ['gemini', 'home/.gemini/skills', 'project/.gemini/skills'],
  ])('puts what would be packed where %s looks, and nothing else', async (host, forUser, inProject) => {
    const { box, install } = author({
      'home/.open-science/settings.json': '{}',
      'src/Colonies/.env': 'A=1',
      'src/Colonies/.gitignore': 'data/\n',
      'src/Colonies/data/big.csv': 'x',
      'src/Colonies/count.zip': 'PK',
    })
    expect((await install({ host })).usage).toContain('count')
    expect(contentOf(box.path(forUser))).toEqual({ count: null, 'count/SKILL.md': ONE })
    const forProject = install({ host, project: box.path('project') })
    if (inProject === null) return expect(forProject).rejects.toBeInstanceOf(UsageError)
    await forProject
    expect(readdirSync(box.path(inProject))).toEqual(['count'])
  })

  it("follows Claude Code's moved folder", async () => {
    const { box, install } = author()
    vi.stubEnv('CLAUDE_CONFIG_DIR', box.path('moved'))
    await install()
    expect([box.exists('moved/skills/count/SKILL.md'), box.exists('home/.claude')]).toEqual([true, false])
  })

  it("uses Open-Science's folder only where it exists, and names the documented route", async () => {
    const { box, install } = author()
    await expect(install({ host: 'open-science' })).rejects.toThrow(/no \.open-science.*import the archive/)
    expect(box.exists('home/.open-science')).toBe(false)
    box.write({ 'home/.open-science/settings.json': '{}' })
    expect((await install({ host: 'open-science' })).caveat).toMatch(/does not promise.*import the archive/)
  })

  it('updates its own copy with no backup, and keeps what the user put beside it', async () => {
    const { box, install } = author({ 'src/Colonies/old.md': 'x', 'home/.gitignore': '*\n' })
    await install()
    expect(actions(await install())).toEqual(['unchanged'])
    rmSync(box.path('src/Colonies/old.md'))
    box.write({ 'src/Colonies/SKILL.md': TWO, [`${COPY}/.env`]: 'A=1', [`${COPY}/__pycache__/a.pyc`]: 'x' })
    const outcome = await install()
    expect([actions(outcome), outcome.backup]).toEqual([['update'], null])
    expect(contentOf(box.path(COPY))).toEqual({ 'SKILL.md': TWO, '.env': 'A=1' })
  })

  it.skipIf(process.platform === 'win32')('copies a change of the executable bit', async () => {
    const { box, install } = author({ 'src/Colonies/run.sh': 'true\n' })
    await install()
    chmodSync(box.path('src/Colonies/run.sh'), 0o755)
    expect([actions(await install()), statSync(box.path(`${COPY}/run.sh`)).mode & 0o100]).toEqual([['update'], 0o100])
  })

  it.each([
    ["someone else's Skill", false, 'SKILL.md'],
    ['an edited copy', true, 'SKILL.md'],
    ['a copy with a new file', true, 'results.csv'],
  ])('replaces %s only when told to, and keeps a backup', async (_, isOurs, file) => {
    const { box, install } = author()
    if (isOurs) await install()
    const before = contentOf(box.write({ [`${COPY}/${file}`]: 'Mine.' }).path(COPY))
    expect([actions(await install()), contentOf(box.path(COPY))]).toEqual([['conflict'], before])
    const { backup } = await install({ force: true })
    expect([contentOf(`${backup}/skills/count`), contentOf(box.path(COPY))]).toEqual([before, { 'SKILL.md': ONE }])
  })

  it('keeps a backup of its copy of another folder', async () => {
    const { box, install } = author({ 'other/SKILL.md': TWO })
    await install()
    const outcome = await install({ paths: [box.path('other')] })
    expect([actions(outcome), contentOf(`${outcome.backup}/skills/count`)]).toEqual([['replace'], { 'SKILL.md': ONE }])
  })

  it('leaves the folder in place for an edit to one file', async () => {
    const { box, install } = author()
    await install()
    const { ino } = statSync(box.write({ 'src/Colonies/SKILL.md': TWO }).path(COPY))
    await install()
    expect([statSync(box.path(COPY)).ino, box.text(`${COPY}/SKILL.md`), actions(await install())]).toEqual([
      ino,
      TWO,
      ['unchanged'],
    ])
  })

  it('writes nothing once the plan is stale', async () => {
    const { box, request, install } = author({ [`${COPY}/SKILL.md`]: TWO })
    const { revision } = await previewInstall(request)
    box.write({ [`${COPY}/notes.md`]: 'Since.' })
    expect((await install({ force: true, expect: revision })).refused.cause).toBe('stale')
    expect(box.text(`${COPY}/SKILL.md`)).toBe(TWO)
  })

  it('checks for that host, and installs the Skills that pass', async () => {
    const { box, install } = author({
      'src/mark/SKILL.md': `\uFEFF${skillText('mark')}`,
      'src/leak/SKILL.md': skillText('leak', `Use ${FAKE_TOKEN}.\n`),
      'src/twin/SKILL.md': TWO,
    })
    const outcome = await install({ host: 'codex' })
    expect(readdirSync(box.path('home/.agents/skills'))).toEqual(['count'])
    expect(outcome.skills.map(({ reason }) => reason)).toEqual([
      '',
      expect.stringContaining('In SKILL.md'),
      expect.stringContaining('Codex will skip'),
      'The Skill in twin has the same name as the one in Colonies.',
    ])
    expect(JSON.stringify(outcome.skills)).not.toContain(FAKE_TOKEN.slice(-16))
    await install()
    expect(readdirSync(box.path('home/.claude/skills'))).toEqual(['count', 'mark'])
  })

  it.each([
    ['open-science', 'evo2', { 'skillwright.json': '{ "rules": { "skill/name-built-in": "off" } }' }],
    ['claude-code', 'synced', {}],
  ])('refuses a name that %s would hide', async (host, name, files) => {
    const { install } = author({ ...files, 'home/.open-science/a': '', 'src/Colonies/SKILL.md': skillText(name) })
    expect(actions(await install({ host }))).toEqual(['refused'])
  })

  it('keeps a name with slashes inside the folder', async () => {
    const { box, install } = author({
      'src/Colonies/SKILL.md': frontmatter(`name: ../../x\ndescription: ${DESCRIPTION}`),
    })
    const { skills } = await install()
    expect(skills[0].destination).toBe(box.path('home/.claude/skills/x'))
  })

  it('takes an archive of Skills, and no Specialist', async () => {
    const { box, install } = author({
      'in.zip': rawZip({ 'a/SKILL.md': ONE, 'b/SKILL.md': skillText('stain') }),
      'micro/manifest.json': manifestText(),
      'micro/specialist.json': profileText(),
    })
    await install({ paths: [box.path('in.zip')], host: 'gemini' })
    expect(readdirSync(box.path('home/.gemini/skills'))).toEqual(['count', 'stain'])
    await expect(install({ paths: [box.path('micro')] })).rejects.toThrow('give its skills folder')
  })

  it('does not take its own copy in a project for a second Skill', async () => {
    const { box, install } = author({ 'project/count/SKILL.md': ONE })
    const here = { paths: [box.path('project')], project: box.path('project') }
    await install(here)
    box.write({ 'project/count/SKILL.md': TWO })
    expect(actions(await install(here))).toEqual(['update'])
  })

  it('has check and package count a copy only where they do not reach its source', async () => {
    const { box, install } = author({ 'project/count/SKILL.md': ONE })
    await install({ paths: [box.path('project')], project: box.path('project') })
    box.write({ 'project/count/SKILL.md': TWO })
    const [source, copy] = [box.path('project/count'), box.path('project/.claude/skills/count')]
    const found = (...paths) => [
      checkScope(openScope(paths)).packages.map(({ path }) => path),
      findSources(paths, {}).roots,
    ]
    expect(found(box.path('project'))).toEqual([[source], [source]])
    expect(found(box.path('project/.claude/skills'))).toEqual([[copy], [copy]])
    expect(found(copy, source)[0]).toEqual([copy, source])
    rmSync(source, { recursive: true })
    expect(found(box.path('project'))).toEqual([[copy], [copy]])
  })

  it("takes its own copies from one host's folder to another's", async () => {
    const { box, install } = author()
    await install()
    expect(actions(await install({ paths: [box.path('home/.claude/skills')], host: 'codex' }))).toEqual(['copy'])
  })

  it('knows its copy after the project has moved', async () => {
    const { box, install } = author({ 'project/count/SKILL.md': ONE })
    await install({ paths: [box.path('project')], project: box.path('project') })
    renameSync(box.path('project'), box.path('moved'))
    box.write({ 'moved/count/SKILL.md': TWO })
    expect(actions(await install({ paths: [box.path('moved')], project: box.path('moved') }))).toEqual(['update'])
  })

  it('does not copy a Skill that is its own project into itself', async () => {
    const { box, install } = author({ 'project/SKILL.md': ONE })
    const here = { paths: [box.path('project')], project: box.path('project') }
    await install(here)
    expect(actions(await install(here))).toEqual(['unchanged'])
    expect(readdirSync(box.path('project/.claude/skills/count'))).toEqual(['README.md', 'SKILL.md'])
  })

  it("never moves a Skill's source, wherever in the host's folder it lies", async () => {
    const { box, install } = author({
      [`${COPY}/SKILL.md`]: ONE,
      'home/.claude/skills/stain/draft/SKILL.md': skillText('stain'),
    })
    const paths = [box.path('home/.claude/skills')]
    expect(actions(await install({ paths, force: true }))).toEqual(['unchanged', 'refused'])
  })

  it('warns of a rival, and of the old name of a renamed Skill', async () => {
    const { box, install } = author({ 'home/.agents/skills/theirs/SKILL.md': TWO })
    expect((await install({ host: 'gemini' })).warnings).toEqual([expect.stringContaining('will use that one')])
    box.write({ 'src/Colonies/SKILL.md': skillText('tally') })
    expect((await install({ host: 'gemini' })).warnings).toEqual([expect.stringContaining('uninstall the old name')])
  })

  it('refuses a record that it cannot read', async () => {
    const { box, install } = author({ 'home/.claude/.skillwright/installed.json': '{ "version": 2 }' })
    await expect(install()).rejects.toThrow('newer Skillwright')
    expect(box.exists(COPY)).toBe(false)
  })
})

describe('links', () => {
  it("follows the user's link to another folder of Skills, and keeps its own files out of it", async () => {
    const { box, install, uninstall } = author({
      'dotfiles/skills/a.txt': '',
      'home/.claude/skills': { linkTo: '../../dotfiles/skills' },
    })
    await install()
    expect(readdirSync(box.path('dotfiles/skills'))).toEqual(['a.txt', 'count'])
    expect(actions(await uninstall())).toEqual(['remove'])
  })

  it.each([
    ['project/.claude', '../home'],
    ['project/.claude/skills', '../../home'],
  ])('refuses %s where it leaves the project', async (link, linkTo) => {
    const { box, install } = author({ [link]: { linkTo } })
    await expect(install({ project: box.path('project') })).rejects.toThrow('leads out of the project')
    expect(readdirSync(box.path('home'))).toEqual(['.profile'])
  })

  it('leaves a link to the Skill itself, except for a host that skips links', async () => {
    const personal = 'home/.open-science/skills/personal/count'
    const { box, install } = author({
      [COPY]: { linkTo: '../../../src/Colonies' },
      [personal]: { linkTo: '../../../../src/Colonies' },
    })
    expect(actions(await install({ force: true }))).toEqual(['unchanged'])
    expect(actions(await install({ host: 'open-science', force: true }))).toEqual(['replace'])
    expect([lstatSync(box.path(personal)).isDirectory(), box.text('src/Colonies/SKILL.md')]).toEqual([true, ONE])
  })
})

describe('uninstall', () => {
  it('leaves nothing of ours behind', async () => {
    const { box, install, uninstall } = author()
    await install()
    expect(listPlaces([]).find(({ host }) => host === 'claude-code').installed).toEqual([
      { name: 'count', source: box.path('src/Colonies') },
    ])
    expect((await uninstall()).backup).toBeNull()
    expect(readdirSync(box.path('home/.claude'), { recursive: true })).toEqual(['skills'])
  })

  it.each(['count', '..', '../skills', '', '.'])('never takes %j, which install did not put there', async (name) => {
    const { box, install, uninstall } = author({ [`${COPY}/SKILL.md`]: ONE })
    await install()
    expect([actions(await uninstall({ names: [name], force: true })), box.exists(COPY)]).toEqual([['refused'], true])
  })

  it('takes an edited copy only when told to, and keeps a backup', async () => {
    const { box, install, uninstall } = author()
    await install()
    box.write({ [`${COPY}/SKILL.md`]: TWO })
    expect([actions(await uninstall()), box.exists(COPY)]).toEqual([['conflict'], true])
    const { backup } = await uninstall({ force: true })
    expect([contentOf(`${backup}/skills/count`), box.exists(COPY)]).toEqual([{ 'SKILL.md': TWO }, false])
  })

  it('keeps a backup of a copy with a .env, and puts back the Skill that install replaced', async () => {
    const { box, install, uninstall } = author({ [`${COPY}/SKILL.md`]: 'Theirs.' })
    await install({ force: true })
    box.write({ [`${COPY}/.env`]: 'A=1', 'src/Colonies/SKILL.md': TWO })
    await install()
    const { backup } = await uninstall()
    expect(existsSync(`${backup}/skills/count/.env`)).toBe(true)
    expect(contentOf(box.path(COPY))).toEqual({ 'SKILL.md': 'Theirs.' })
    expect(actions(await uninstall({ force: true }))).toEqual(['refused'])
  })

  it('puts back a link that install replaced, and leaves nothing of ours', async () => {
    const { box, install, uninstall } = author({ 'theirs/SKILL.md': TWO, [COPY]: { linkTo: '../../../theirs' } })
    const target = readlinkSync(box.path(COPY))
    expect((await install({ force: true })).skills[0].reason).toContain(`A link to ${target}`)
    await uninstall()
    expect([readlinkSync(box.path(COPY)), readdirSync(box.path('home/.claude'))]).toEqual([target, ['skills']])
  })

  it('goes on where the backup has been deleted', async () => {
    const { box, install, uninstall } = author({ [`${COPY}/SKILL.md`]: TWO })
    rmSync((await install({ force: true })).backup, { recursive: true })
    expect([actions(await uninstall()), box.exists(COPY)]).toEqual([['remove'], false])
  })

  it.each(['src', 'src/Colonies/', 'src/Colonies/SKILL.md', COPY])('takes the path %s for the name', async (path) => {
    const { box, install, uninstall } = author({ 'other/SKILL.md': skillText('stain') })
    await install({ paths: [box.path('src'), box.path('other')] })
    await uninstall({ names: [box.path(path)] })
    expect(readdirSync(box.path('home/.claude/skills'))).toEqual(['stain'])
  })

  it('says which host has the Skill', async () => {
    const { install, uninstall } = author()
    await install({ host: 'codex' })
    expect((await uninstall()).skills[0].reason).toContain('for Codex in your home folder')
  })
})

describe('the command line', () => {
  it('says what it did and how to call the Skill, and names the flag for a conflict', () => {
    const { box } = author()
    const where = ['--host', 'claude-code']
    expect(box.report('install', 'src', ...where, '--dry-run')).toMatchObject({
      status: 0,
      skills: [{ action: 'copy', destination: COPY }],
    })
    expect(box.exists('home/.claude')).toBe(false)
    expect(box.run('install', 'src', ...where).stdout).toMatch(/install +count[^]*Installed 1 Skill[^]*\/count/)
    box.write({ [`${COPY}/SKILL.md`]: TWO })
    expect(box.run('uninstall', 'count', ...where)).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('--force'),
    })
    expect(box.report('uninstall', 'count', ...where, '--force')).toMatchObject({
      status: 0,
      backup: expect.stringContaining('backups'),
    })
  })

  it("points from an import into a host's folder to install", async () => {
    const { box } = author()
    const { warnings } = await previewImport({ path: box.path('src'), library: box.path('project/.claude/skills') })
    expect(warnings).toEqual([expect.stringMatching(/Claude Code.*skillwright install/)])
  })
})

it.each([
  ['one file', 'One.'],
  ['two files', 'Two.'],
])(
  "leaves the host's folder whole wherever an update of %s is killed",
  async (_, notes) => {
    const { box, install } = author({
      'src/Colonies/notes.md': 'One.',
      'home/.claude/skills/theirs/SKILL.md': skillText('theirs'),
    })
    await install()
    box.write({ [`${COPY}/.env`]: 'A=1', 'src/Colonies/SKILL.md': TWO, 'src/Colonies/notes.md': notes })
    cpSync(box.path('home'), box.path('saved'), { recursive: true })
    const packed = () =>
      box.exists(COPY) ? `${box.text(`${COPY}/SKILL.md`)}${box.text(`${COPY}/notes.md`)}` : 'absent'
    const states: string[] = []
    for (let at = 1; killedAt(box, at, ['install', 'src', '--host', 'claude-code']); at++) {
      states.push(packed())
      expect(readdirSync(box.path('home/.claude/skills')).filter((name) => name !== 'count')).toEqual(['theirs'])
      expect(['update', 'unchanged']).toContain(actions(await install())[0])
      expect(contentOf(box.path(COPY))).toEqual({ 'SKILL.md': TWO, 'notes.md': notes, '.env': 'A=1' })
      rmSync(box.path('home'), { recursive: true })
      cpSync(box.path('saved'), box.path('home'), { recursive: true })
    }
    expect([...new Set(states)]).toEqual([`${ONE}One.`, TWO + notes])
  },
  300_000,
)

it('undoes an update wherever the process that moves its files is killed', async () => {
  const { box, install } = author()
  await install()
  box.write({ [`${COPY}/.env`]: 'A=1', 'src/Colonies/SKILL.md': TWO, 'src/Colonies/notes.md': 'New.' })
  vi.stubEnv('NODE_OPTIONS', `-r ${JSON.stringify(resolve('test/library/kill-at.cjs'))}`)
  for (const at of [1, 2, 3, 4, 5]) {
    vi.stubEnv('KILL_AT', String(at))
    await expect(install()).rejects.toThrow('nothing was changed')
    expect(contentOf(box.path(COPY))).toEqual({ 'SKILL.md': ONE, '.env': 'A=1' })
  }
  vi.stubEnv('KILL_AT', undefined)
  expect(actions(await install())).toEqual(['update'])
}, 60_000)
