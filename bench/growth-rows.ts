import { execFileSync } from 'node:child_process'
import { readdirSync, truncateSync } from 'node:fs'
import { join } from 'node:path'
import { type Bench, type Row, median } from './bench'
import { EditorSession } from './editor-session'
import { prose, write, writeSkill, writeSmallFiles } from './inputs'
import { type Command, type Timing, describe, ours, race } from './timing'

// Each input once took time that grew much faster than its size. `scale` is 1 for a tenth of it, and 10 for all of it.

const MOST_GROWTH = 8

const lines = (count: number, line: (index: number) => string): string =>
  Array.from({ length: count }, (_, index) => `${line(index)}\n`).join('')

function writeSkills(folder: string, count: number): void {
  for (let index = 0; index < count; index++) writeSkill(join(folder, `skill-${index}`))
}

/** Writes an input under `root`, and gives the arguments of the command. */
type CommandInput = (root: string, scale: number) => string[]

const COMMANDS: Record<string, CommandInput> = {
  'Private-key headers padded with spaces, 2.8 MB'(root, scale) {
    const header = `-----BEGIN PRIVATE KEY-----\n${lines(3, () => `Comment: ${' '.repeat(75)}`)}`
    writeSkill(join(root, 'audit'))
    write(join(root, 'audit', 'notes.txt'), header.repeat(1000 * scale))
    return ['check']
  },
  'An unfenced JSON array of 330 KB in Markdown, then a missing path'(root, scale) {
    const items = lines(700 * scale, (index) => `  { "id": ${index}, "values": [1, 2], "tag": "a" },`)
    writeSkill(join(root, 'audit'), `[\n${items}]\nRead references/gone.md.\n`)
    return ['check']
  },
  'Tab-indented frontmatter keys, 240 KB'(root, scale) {
    const keys = lines(1600 * scale, (index) => `\tkey${index}: one`)
    write(join(root, 'audit', 'SKILL.md'), `---\nname: audit\ndescription: Audits.\nmetadata:\n${keys}---\nGo.\n`)
    return ['check']
  },
  '500 ignore lines on 5,000 files'(root, scale) {
    const pattern = (index: number): string =>
      [`*.ext${index}`, `/out${index}/`, `logs/**/run${index}*`][index % 3] ?? ''
    writeSkill(join(root, 'audit'))
    writeSmallFiles(join(root, 'audit'), 500 * scale)
    write(join(root, 'audit', '.skillignore'), lines(50 * scale, pattern))
    return ['check']
  },
  '`check m/*` on 3,000 folders'(root, scale) {
    writeSkills(join(root, 'm'), 300 * scale)
    return ['check', ...readdirSync(join(root, 'm')).map((name) => `m/${name}`)]
  },
  'Two Skills of one name, each with a 3 GB file'(root, scale) {
    for (const side of ['a', 'b']) {
      const file = join(root, side, 'audit', 'atlas.h5')
      writeSkill(join(root, side, 'audit'))
      write(file, '')
      truncateSync(file, 300e6 * scale)
    }
    return ['check']
  },
  'Named pipes as `.gitignore` and `.skillignore`, in 100 Skills'(root, scale) {
    writeSkills(root, 10 * scale)
    const pipes = readdirSync(root).flatMap((name) => [join(name, '.gitignore'), join(name, '.skillignore')])
    execFileSync('mkfifo', pipes, { cwd: root })
    return ['check']
  },
  'A named pipe as `skillwright.lock`, among 100 Skills'(root, scale) {
    writeSkill(join(root, 'audit'))
    writeSkills(join(root, 'library'), 10 * scale)
    execFileSync(process.execPath, ours('package', 'audit').slice(1), { cwd: root, stdio: 'ignore' })
    execFileSync('mkfifo', [join(root, 'library', 'skillwright.lock')])
    return ['preview', 'audit.zip', '--against', 'library']
  },
}

/** Writes a workspace under `root`, and gives what the editor then does in it with `audit/SKILL.md` open. */
type SessionInput = (root: string, scale: number) => (session: EditorSession) => Promise<unknown>

const SESSIONS: Record<string, SessionInput> = {
  '15,000 events for unrelated files among 3,000 Skills'(root, scale) {
    writeSkill(join(root, 'audit'))
    writeSkills(join(root, 'skills'), 300 * scale)
    const built = Array.from({ length: 1500 * scale }, (_, index) => join(root, 'out', `${index >> 8}`, `${index}.o`))
    for (const file of built) write(file, '')
    return (session) => Promise.all(built.map((file) => session.tellOfChange(file, 1)))
  },
  '50 quick edits to a 300 KB document'(root, scale) {
    const section = (index: number): string =>
      `## Step ${index}\n\n${prose(1000, index).toString()}\nRun scripts/step${index % 20}.py.\n`
    writeSkill(join(root, 'audit'), lines(290, section))
    return (session) => session.editQuickly(5 * scale)
  },
}

function rowOf(work: string, tenth: Timing, whole: Timing): Row {
  return {
    work,
    result: describe(whole, { 'a tenth of it': tenth }),
    goal: `${MOST_GROWTH} ×`,
    met: whole.seconds <= MOST_GROWTH * tenth.seconds,
  }
}

/** From the server's start until it has checked everything. */
async function timeSession(root: string, act: ReturnType<SessionInput>): Promise<number> {
  const start = performance.now()
  const session = new EditorSession(root, join(root, 'audit', 'SKILL.md'))
  try {
    await session.open()
    await session.settle()
    await act(session)
    await session.settle()
    return (performance.now() - start) / 1000
  } finally {
    await session.close()
  }
}

export async function growthRows(bench: Bench): Promise<Row[]> {
  const rows: Row[] = []
  const rootFor = (scale: number): string => join(bench.scratch, `growth-${rows.length}-${scale}`)
  for (const [work, input] of Object.entries(COMMANDS)) {
    const command = (scale: number): Command => ({
      cwd: rootFor(scale),
      argv: ours(...input(rootFor(scale), scale)),
      statuses: [0, 1],
    })
    const [tenth, whole] = race(bench, command(1), command(10))
    if (whole) rows.push(rowOf(work, tenth, whole))
  }
  for (const [work, input] of Object.entries(SESSIONS)) {
    const [small, large] = [input(rootFor(1), 1), input(rootFor(10), 10)]
    const [tenth, whole]: [number[], number[]] = [[], []]
    for (let run = 0; run < bench.runs; run++) {
      tenth.push(await timeSession(rootFor(1), small))
      whole.push(await timeSession(rootFor(10), large))
    }
    rows.push(rowOf(work, { seconds: median(tenth) }, { seconds: median(whole) }))
  }
  return rows
}
