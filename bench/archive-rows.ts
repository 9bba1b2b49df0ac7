import { execFileSync } from 'node:child_process'
import { rmSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { MiB } from '../server/src/core/phrases'
import { type Bench, PROGRAM, type Row, allMet, atMost } from './bench'
import { BOMBS } from './bombs'
import { noise, prose, write, writeSkill, writeSmallFiles } from './inputs'
import { type Command, type Timing, describe, ours, peer, race, ratio } from './timing'

/** Half text and half already compressed, in files of `fileSize`. */
export function writeMixedSkill(folder: string, pairs: number, fileSize: number): void {
  writeSkill(folder)
  for (let index = 0; index < pairs; index++) {
    write(join(folder, 'data', `notes-${index}.txt`), prose(fileSize, index))
    write(join(folder, 'data', `reads-${index}.gz`), noise(fileSize, 100 + index))
  }
}

function racePackers(
  bench: Bench,
  name: string,
  prefix: string[] = [],
): [Timing, Timing | undefined, number | undefined] {
  const cwd = bench.scratch
  const writing = (file: string, argv: string[]): Command => ({
    cwd,
    argv: [...prefix, ...argv],
    prepare: () => rmSync(join(cwd, file), { force: true }),
  })
  const [timing, zip] = race(
    bench,
    writing('ours.zip', ours('package', name, '-o', 'ours.zip')),
    peer(bench, ['zip', '-v'], writing('theirs.zip', ['zip', '-qr', 'theirs.zip', name])),
  )
  return [timing, zip, zip && statSync(join(cwd, 'ours.zip')).size / statSync(join(cwd, 'theirs.zip')).size]
}

const sizeText = (size: number | undefined): string => (size === undefined ? '' : `; ${size.toFixed(3)} × its size`)

export function packageRows(bench: Bench): Row[] {
  writeMixedSkill(join(bench.scratch, 'mixed'), 3, 20 * MiB)
  const [mixed, mixedZip, mixedSize] = racePackers(bench, 'mixed')
  writeSkill(join(bench.scratch, 'many'))
  writeSmallFiles(join(bench.scratch, 'many'), 16_383)
  const fewDescriptors = process.platform === 'win32' ? [] : ['sh', '-c', 'ulimit -n 256 && exec "$@"', 'sh']
  const [many, manyZip, manySize] = racePackers(bench, 'many', fewDescriptors)
  return [
    {
      work: '`package` of 120 MiB, half text and half compressed',
      result: describe(mixed, { '`zip -r`': mixedZip }) + sizeText(mixedSize),
      goal: '1 × `zip -r`, 1.02 × its size, 200 MB',
      met: allMet(atMost(ratio(mixed, mixedZip), 1), atMost(mixedSize, 1.02), atMost(mixed.megabytes, 200)),
    },
    {
      work: '`package` of 16,384 small files, under `ulimit -n 256`',
      result: describe(many, { '`zip -r`': manyZip }) + sizeText(manySize),
      goal: '3 × `zip -r`, 300 MB',
      met: allMet(atMost(ratio(many, manyZip), 3), atMost(many.megabytes, 300)),
    },
  ]
}

function previewRow(bench: Bench, folder: string, work: string, times: number, megabytes: number): Row {
  const cwd = bench.scratch
  const archive = `${folder}.zip`
  execFileSync(process.execPath, [PROGRAM, 'package', folder, '-o', archive], { cwd })
  rmSync(join(cwd, folder), { recursive: true })
  const [timing, unzip] = race(
    bench,
    { cwd, argv: ours('preview', archive) },
    peer(bench, ['unzip', '-v'], { cwd, argv: ['unzip', '-tq', archive] }),
  )
  return {
    work,
    result: describe(timing, { '`unzip -tq`': unzip }),
    goal: `${times} × \`unzip -tq\`, ${megabytes} MB`,
    met: allMet(atMost(ratio(timing, unzip), times), atMost(timing.megabytes, megabytes)),
  }
}

export function previewRows(bench: Bench): Row[] {
  for (let index = 0; index < 5; index++) writeMixedSkill(join(bench.scratch, 'large', `part-${index}`), 1, 25 * MiB)
  for (let index = 0; index < 4; index++) {
    writeSkill(join(bench.scratch, 'entries', `part-${index}`))
    writeSmallFiles(join(bench.scratch, 'entries', `part-${index}`), 8191)
  }
  return [
    previewRow(bench, 'large', '`preview` of a 250 MiB bundle', 1, 150),
    previewRow(bench, 'entries', '`preview` of a bundle with 32,768 entries', 3.5, 200),
  ]
}

export function bombRows(bench: Bench): Row[] {
  const timings = Object.entries(BOMBS).map(([shape, make]) => {
    write(join(bench.scratch, 'bomb.zip'), make())
    const [timing] = race(
      { ...bench, runs: 1 },
      { cwd: bench.scratch, argv: ours('preview', 'bomb.zip'), statuses: [1] },
    )
    console.error(`  ${shape}: ${describe(timing)}`)
    return timing
  })
  const seconds = Math.max(...timings.map((timing) => timing.seconds))
  const megabytes = timings[0]?.megabytes && Math.max(...timings.map((timing) => timing.megabytes ?? 0))
  return [
    {
      work: `\`preview\` of an archive that expands to 10 GiB, the worst of ${timings.length} shapes`,
      result: describe({ seconds, megabytes }),
      goal: '2 s, 150 MB',
      met: allMet(seconds <= 2, atMost(megabytes, 150)),
    },
  ]
}
