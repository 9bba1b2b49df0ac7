import { spawnSync } from 'node:child_process'
import { describe, expect, it, onTestFinished } from 'vitest'
import { DiskView } from '../../server/src/files/select-files'
import { helperSample } from '../../server/src/skill/helpers/subject'
import { checkScope, openScope } from '../../server/src/workspace/check'
import { sharingReader, takeShare } from '../../server/src/workspace/second-thread'
import { Turns, twoSeats } from '../../server/src/workspace/turns'
import { Workspace } from '../../server/src/workspace/workspace'
import { frontmatter, manifestText, profileText, skillText, templateText } from '../support/samples'
import { PROGRAM, sandbox } from '../support/sandbox'

const described = (name, body) => frontmatter(`name: ${name}\ndescription: Does the work of ${name}.`, body)

const withHelper = (folder, changes) =>
  Object.fromEntries(
    Object.entries(helperSample(changes)).map(([path, text]) => [
      path.replace('audit/', `${folder}/`),
      path.endsWith('SKILL.md') ? described(folder, 'Call `gaps`.\n') : text,
    ]),
  )

/** Each of these has a result that depends on another package, before or after it. */
const ENTANGLED = {
  'a/SKILL.md': described('Plöt'),
  'b/count/SKILL.md': skillText('count'),
  'c/count/SKILL.md': skillText('count'),
  'd/count/SKILL.md': skillText('count', 'Read references/gone.md.\n'),
  'e/SKILL.md': skillText('e'),
  ...withHelper('f', { id: 'f', dependencies: ['late', 'absent'] }),
  'freezer.json': templateText(),
  'g/manifest.json': manifestText(),
  'g/specialist.json': profileText({ skill_ids: ['own', 'plot', 'gone'], connector_ids: ['freezer'] }),
  'g/skills/own/SKILL.md': described('own'),
  'h/SKILL.md': described('own').replace('name: own', 'name: h'),
  ...withHelper('i', { id: 'late' }),
  'plot/SKILL.md': described('plot'),
}
const COUNT = 11

const MANY = Object.fromEntries(
  Array.from({ length: 200 }, (_, at) => [`many/s${at}/SKILL.md`, described(`s${at}`, '[x](gone.md)')]),
)

const FOUR_CORES = "require('node:os').availableParallelism = () => 4"

function seats() {
  const pair = twoSeats()
  onTestFinished(() => pair[0].port.close())
  return pair
}

/** Both sides run here, one after the other: `interrupt` plays the second thread once the first has read `first` packages. */
function checkShared(root, first, interrupt = takeShare) {
  const [workspace, view, [own, seat]] = [new Workspace(), new DiskView(), seats()]
  function readerOf(locations) {
    const read = sharingReader(workspace, view, own, locations.length)
    return (location) => {
      if (location === locations[first]) interrupt({ locations, choices: {}, seat })
      read(location)
    }
  }
  Array.from(workspace.search(root, [root], view, readerOf))
  const fresh = workspace.locations().filter(({ path }) => workspace.lastResult(path) && !workspace.stale.has(path))
  return { result: checkScope({ workspace, covers: () => true }), fresh }
}

describe('a check on two threads', () => {
  it('gives the result of one, wherever the second takes over and hands back', () => {
    const { root } = sandbox(ENTANGLED)
    const alone = checkScope(openScope([root]))
    expect(alone.diagnostics.map(({ code }) => code)).toEqual(
      expect.arrayContaining(['skill/name-repeated', 'advice/description-repeated', 'helper/dependency-unknown']),
    )
    for (let first = 0; first < COUNT; first++) {
      for (const end of [first + 1, first + 3, COUNT]) {
        const takePart = ({ locations, ...rest }) => takeShare({ ...rest, locations: locations.slice(0, end) })
        expect(checkShared(root, first, takePart).result).toEqual(alone)
      }
    }
  })

  it('does not check again what the second thread has checked', () => {
    const { root } = sandbox({ 'a/SKILL.md': described('a'), 'b/SKILL.md': described('b') })
    expect(checkShared(root, 0).fresh).toHaveLength(2)
  })

  it.skipIf(process.platform === 'win32')('reports the settings of a linked Skill that the other thread read', () => {
    const box = sandbox({
      'far/SKILL.md': described('far'),
      'far/skillwright.json': '{ "exlude": [] }',
      'near/far': { linkTo: '../far' },
    })
    expect(checkShared(box.path('near'), 0).result.diagnostics).toMatchObject([{ code: 'json/unknown-key' }])
  })

  it('does the rest itself when the second thread stops with a Skill in hand', () => {
    const { root } = sandbox(ENTANGLED)
    const stop = ({ seat }) => new Turns(seat, 0).claims(2)
    expect(checkShared(root, 2, stop).result).toEqual(checkScope(openScope([root])))
  })

  it('is what the command does with many Skills', () => {
    const box = sandbox({ ...ENTANGLED, ...MANY })
    // The main thread claims nothing until the other has sent a result, and so it cannot do all the work.
    const spy = sandbox({
      'spy.cjs': `${FOUR_CORES}
        const claim = Atomics.compareExchange
        if (require('node:worker_threads').isMainThread) Atomics.compareExchange = (counters, ...rest) => {
          while (Atomics.load(counters, 1) < 2) Atomics.wait(counters, 1, Atomics.load(counters, 1), 100)
          Atomics.compareExchange = claim
          console.error('shared')
          return claim(counters, ...rest)
        }`,
    }).path('spy.cjs')
    const call = ['-r', spy, PROGRAM, 'check', '--format', 'json']
    const { stdout, stderr } = spawnSync(process.execPath, call, { cwd: box.root, encoding: 'utf8', timeout: 20_000 })
    expect(stderr).toBe('shared\n')
    expect(JSON.parse(stdout).diagnostics.map(({ message }) => message)).toEqual(
      checkScope(openScope([box.root])).diagnostics.map(({ message }) => message),
    )
  })
})

describe('a check of many Skills', () => {
  const outcomeOf = (command, ...args) => {
    const { stdout, status } = spawnSync(command, args, {
      cwd: sandbox({ ...MANY, 'cores.cjs': FOUR_CORES }).root,
      encoding: 'utf8',
    })
    return { status, summary: stdout.trimEnd().split('\n').at(-1) }
  }
  const CHECK = ['-r', './cores.cjs', PROGRAM, 'check']
  const WHOLE = { status: 0, summary: 'All 200 Skills will import.' }

  it.runIf(process.platform === 'linux')('ends well with too few addresses for a second thread', () => {
    // Each is enough for one thread of that Node, and too little for two.
    const kibibytes = parseInt(process.versions.node) < 24 ? 1_400_000 : 2_000_000
    const call = ['-c', `ulimit -v ${kibibytes} && exec "$@"`, 'sh', process.execPath, ...CHECK]
    expect(outcomeOf('sh', ...call)).toMatchObject(WHOLE)
  })

  it("ends well in another program's thread", () => {
    const start = `new worker_threads.Worker(${JSON.stringify(PROGRAM)}, { argv: ['check'], workerData: { job: 1 }, execArgv: [] })`
    expect(outcomeOf(process.execPath, '-e', start)).toMatchObject(WHOLE)
  })

  it('ends well where Node permits no thread', () => {
    const flag = process.allowedNodeEnvironmentFlags.has('--permission') ? '--permission' : '--experimental-permission'
    expect(outcomeOf(process.execPath, flag, '--allow-fs-read=*', ...CHECK)).toMatchObject(WHOLE)
  })
})
