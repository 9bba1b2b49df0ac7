import { cpSync, rmSync, statSync } from 'node:fs'
import { basename, join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { MiB, formatCount } from '../server/src/core/phrases'
import { writeMixedSkill } from './archive-rows'
import { type Bench, type Row, median, percentile } from './bench'
import { EditorSession } from './editor-session'
import { collection, write } from './inputs'

const EDITS = 300
const ROUNDS = 5

const documentOf = (folder: string): string => join(folder, 'SKILL.md')
const milliseconds = (value: number): string => `${value.toFixed(value < 100 ? 1 : 0)} ms`

export async function serverRows(bench: Bench): Promise<Row[]> {
  const { root, skills } = collection(bench, 10)
  const bySize = skills.toSorted((a, b) => statSync(documentOf(a)).size - statSync(documentOf(b)).size)
  const typical = bySize[bySize.length >> 1] ?? root
  const alone = join(bench.scratch, 'alone', basename(typical))
  cpSync(typical, alone, { recursive: true })

  const starts: number[] = []
  for (let run = 0; run < bench.runs; run++) {
    const start = performance.now()
    const session = new EditorSession(root, documentOf(typical))
    await session.open()
    starts.push(performance.now() - start)
    await session.close()
  }

  const sessions = [new EditorSession(root, documentOf(typical)), new EditorSession(alone, documentOf(alone))] as const
  for (const session of sessions) await session.open().then(() => session.settle())
  const [crowded, lone]: [number[], number[]] = [[], []]
  for (let edit = 0; edit < EDITS; edit++) {
    crowded.push(await sessions[0].edit())
    lone.push(await sessions[1].edit())
  }
  const packing = percentile(await editsWhilePacking(bench, sessions[0]), 0.95)
  for (const session of sessions) await session.close()

  const [slow, slowAlone] = [percentile(crowded, 0.95), percentile(lone, 0.95)]
  return [
    {
      work: `An edit to its diagnostics, among ${formatCount(skills.length)} Skills`,
      result: `95% within ${milliseconds(slow)}; **${(slow / slowAlone).toFixed(2)} ×** one Skill (${milliseconds(slowAlone)})`,
      goal: '16 ms, 1.5 × one Skill',
      met: slow <= 16 && slow <= 1.5 * slowAlone,
    },
    {
      work: 'The same, while a packaging job runs',
      result: `95% within ${milliseconds(packing)}`,
      goal: '30 ms',
      met: packing <= 30,
    },
    {
      work: "Server start to the open file's diagnostics, same workspace",
      result: milliseconds(median(starts)),
      goal: '300 ms',
      met: median(starts) <= 300,
    },
    await memoryRow(new EditorSession(root, documentOf(typical), { probesHeap: true }), skills),
  ]
}

async function editsWhilePacking({ scratch }: Bench, session: EditorSession): Promise<number[]> {
  const folder = join(scratch, 'packed-meanwhile')
  writeMixedSkill(folder, 2, 20 * MiB)
  const job = session.connection.sendRequest<object>('skillwright/job', {
    id: 1,
    name: 'package',
    params: { paths: [folder] },
  })
  const times: number[] = []
  do times.push(await session.edit())
  while (!(await Promise.race([job, setTimeout(10)])))
  if (!('result' in (await job))) throw new Error(`The job failed: ${JSON.stringify(await job)}`)
  return times
}

async function memoryRow(session: EditorSession, skills: readonly string[]): Promise<Row> {
  await session.open()
  const heaps: number[] = []
  for (let round = 0; round < ROUNDS; round++) {
    for (let step = 0; step < 50; step++) {
      const file = join(skills[(round * 50 + step) % skills.length] ?? '', 'references', 'passing.md')
      write(file, 'See scripts/gone.py.\n')
      await session.tellOfChange(file, 1)
      for (let edit = 0; edit < 20; edit++) await session.edit()
      rmSync(file)
      await session.tellOfChange(file, 3)
    }
    await session.settle()
    heaps.push(await session.heapMegabytes())
  }
  await session.close()
  return {
    work: '5,000 edits and 500 file events',
    result: `Heap after each fifth: ${heaps.map((heap) => heap.toFixed(1)).join(', ')} MB`,
    goal: 'It does not keep growing: the last within 5% of the second',
    met: (heaps.at(-1) ?? NaN) <= (heaps[1] ?? NaN) * 1.05,
  }
}
