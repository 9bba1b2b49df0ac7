// Usage: npm run bench -- [--runs N] [check] [server] [package] [preview] [bomb] [growth] [vsix]
import { execSync } from 'node:child_process'
import { mkdtempSync, realpathSync, rmSync, statSync } from 'node:fs'
import { availableParallelism, cpus, loadavg, tmpdir, type } from 'node:os'
import { join } from 'node:path'
import { parseArgs } from 'node:util'
import { messageOf } from '../server/src/core/errors'
import { bombRows, packageRows, previewRows } from './archive-rows'
import type { Bench, Row } from './bench'
import { checkRows } from './check-rows'
import { growthRows } from './growth-rows'
import { serverRows } from './server-rows'
import { hasGnuTime, offline } from './timing'

function vsixRows(): Row[] {
  execSync('npm run vsix', { stdio: 'pipe' })
  const megabytes = statSync('skillwright.vsix').size / 1e6
  return [{ work: 'The VSIX', result: `${megabytes.toFixed(2)} MB`, goal: '1.5 MB', met: megabytes <= 1.5 }]
}

const GROUPS: Record<string, (bench: Bench) => Row[] | Promise<Row[]>> = {
  check: checkRows,
  server: serverRows,
  package: packageRows,
  preview: previewRows,
  bomb: bombRows,
  growth: growthRows,
  vsix: vsixRows,
}

const tableLine = ({ work, result, goal, met }: Row): string =>
  `| ${work} | ${result} | ${goal} | ${met === undefined ? 'not known' : met ? 'yes' : '**no**'} |`

async function main(): Promise<void> {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { runs: { type: 'string', default: '5' } },
  })
  const runs = Number(values.runs)
  if (!(runs >= 1) || positionals.some((name) => !Object.hasOwn(GROUPS, name)))
    throw new Error(`Give --runs a count, and any of: ${Object.keys(GROUPS).join(', ')}.`)

  execSync('npm run build', { stdio: 'pipe' })
  const notes = new Set<string>()
  if (offline().length === 0) notes.add('`unshare -n` does not work here, so the commands had the network.')
  if (!hasGnuTime()) notes.add('GNU time is absent, so memory and CPU time were not measured.')
  const load = loadavg()[0]?.toFixed(1)
  const bench: Bench = {
    scratch: realpathSync(mkdtempSync(join(tmpdir(), 'skillwright-bench-'))),
    runs,
    note: (text) => notes.add(text),
  }
  const rows: Row[] = []
  try {
    for (const [name, measure] of Object.entries(GROUPS)) {
      if (positionals.length > 0 && !positionals.includes(name)) continue
      console.error(`Measuring: ${name}`)
      try {
        rows.push(...(await measure(bench)))
      } catch (error) {
        notes.add(`The ${name} rows failed: ${messageOf(error)}`)
        process.exitCode = 1
      }
    }
  } finally {
    rmSync(bench.scratch, { recursive: true, force: true })
  }
  console.log(
    ['| Work | Result | Goal, at most | Met |', '| --- | --- | --- | --- |', ...rows.map(tableLine), ''].join('\n'),
  )
  console.log(
    `Medians of ${runs} runs. ${availableParallelism()} cores of ${cpus()[0]?.model}, ${type()}, Node ${process.version}, load ${load} at the start.`,
  )
  for (const note of notes) console.log(`\n${note}`)
}

main().catch((error: unknown) => {
  console.error(messageOf(error))
  process.exitCode = 2
})
