const assert = require('node:assert/strict')
const { spawnSync } = require('node:child_process')
const fs = require('node:fs')
const { join } = require('node:path')
const fc = require('fast-check')
const vscode = require('vscode')
const h = require('../helpers.cjs')
const { inEditor, move, rename } = require('../refactoring.cjs')
const { manifestText, profileText, skillText } = require('../samples.cjs')

const SEED = Number(process.env.SEED ?? 20_261_225)
const ROUNDS = Number(process.env.RUNS ?? 2)
const PROFILE = 'micro/specialist.json'

const folderOf = ({ parent, name }) => `${parent}/${name}`
const fileOf = (skill) => `${folderOf(skill)}/SKILL.md`
const filesOf = (skill) => ({
  [fileOf(skill)]: skillText(skill.name, `Run \`python ${skill.script}\`.\n`),
  [`${folderOf(skill)}/${skill.script}`]: '',
})
const isNamed = (skill, name) => () =>
  h.read(fileOf({ ...skill, name })).includes(`name: ${name}\n`) &&
  (!skill.isListed || JSON.parse(h.read(PROFILE)).skill_ids.includes(name))

async function renameSkill(skill, name) {
  await rename(fileOf(skill), skill.name, name, isNamed(skill, name))
  skill.name = name
}

async function typeFault(skill, fresh) {
  await h.open(fileOf(skill))
  const document = await h.replace(fileOf(skill), 'Run ', `See [it](references/${fresh}.md). Run `)
  await h.fault(fileOf(skill), fresh)
  return document
}

/** Each takes a Skill, a name that is not in use, and all the Skills. */
const STEPS = {
  'type and save': async (skill, fresh) => assert.ok(await (await typeFault(skill, fresh)).save()),
  async 'type and revert'(skill, fresh) {
    await typeFault(skill, fresh)
    await h.run('workbench.action.revertAndCloseActiveEditor')
  },
  rename: renameSkill,
  async 'rename and undo'(skill, fresh) {
    const { name } = skill
    await renameSkill(skill, fresh)
    await inEditor('undo', fileOf(skill), isNamed(skill, name))
    skill.name = name
  },
  async 'move the script'(skill, fresh) {
    const script = skill.script.includes('/') ? `${fresh}.py` : `scripts/deep/${fresh}.py`
    const isMoved = () => h.read(fileOf(skill)).includes(`python ${script}`)
    await move(`${folderOf(skill)}/${skill.script}`, `${folderOf(skill)}/${script}`, isMoved)
    skill.script = script
  },
  'write a broken reference outside'(skill, fresh) {
    h.write({ [`${folderOf(skill)}/references/${fresh}/more.md`]: `[Gone](${fresh}.png)\n` })
  },
  'delete the references outside': (skill) =>
    fs.rmSync(h.pathOf(`${folderOf(skill)}/references`), { recursive: true, force: true }),
  'add nested folders outside'(_, fresh, skills) {
    skills.push({ parent: `${fresh}-lab/skills`, name: fresh, script: 'scripts/run.py' })
    h.write(filesOf(skills.at(-1)))
  },
}

function ofCommandLine() {
  const program = join(vscode.extensions.getExtension('skillwright.skillwright').extensionPath, 'dist/skillwright.js')
  const env = { ...process.env, ELECTRON_RUN_AS_NODE: '1' }
  const { stdout } = spawnSync(process.execPath, [program, 'check', '--format', 'json'], { cwd: h.pathOf(), env })
  return JSON.parse(stdout)
    .diagnostics.filter(({ severity }) => severity !== 'info')
    .map(({ file, code, message }) => `${h.pathOf(file)} ${code} ${message}`)
    .sort()
}

const ofEditor = () =>
  vscode.languages
    .getDiagnostics()
    .flatMap(([{ fsPath }]) => h.faults(fsPath).map((fault) => `${fsPath} ${h.codeOf(fault)} ${fault.message}`))
    .sort()

describe('Mixed work', () => {
  it(`ends each step with the faults that the command line finds (SEED=${SEED})`, async function () {
    this.timeout(ROUNDS * 180_000)
    const skills = [
      { parent: 'micro/skills', name: 'bundled', script: 'scripts/run.py', isListed: true },
      { parent: 'skills', name: 'listed', script: 'scripts/run.py', isListed: true },
      { parent: 'skills', name: 'alone', script: 'run.py' },
    ]
    h.write({ 'micro/manifest.json': manifestText(), [PROFILE]: profileText({ skill_ids: ['bundled', 'listed'] }) })
    for (const skill of skills) h.write(filesOf(skill))
    await h.knownPackages('micro', 'micro/skills/bundled', 'skills/alone', 'skills/listed')
    await h.catchUp()

    const names = Object.keys(STEPS)
    const order = fc
      .sample(fc.shuffledSubarray(names, { minLength: names.length }), { seed: SEED, numRuns: ROUNDS })
      .flat()
    const picks = fc.sample(fc.nat(), { seed: SEED, numRuns: order.length })
    let faultCount = 0
    for (const [index, name] of order.entries()) {
      const skill = skills[picks[index] % skills.length]
      try {
        await STEPS[name](skill, `step${index}x`, skills)
        const expected = ofCommandLine()
        await h.untilEqual(ofEditor, expected)
        faultCount += expected.length
      } catch (error) {
        throw new Error(`After ${order.slice(0, index + 1).join(', ')}, on ${folderOf(skill)}: ${error.message}`)
      }
    }
    assert.ok(faultCount > 0)
  })
})
