import { spawnSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { lazy } from '../server/src/core/lazy'
import { type Bench, PROGRAM, median } from './bench'

export interface Command {
  argv: string[]
  cwd: string
  /** Runs before each timed run. */
  prepare?: () => void
  /** The exit statuses of a run that did its work. */
  statuses?: number[]
}

/** Medians, but for the memory, which is the highest. The last two need GNU time. */
export interface Timing {
  seconds: number
  cpuSeconds?: number
  megabytes?: number
}

/** Extra certificates add 50 ms to every start of Node. */
export const ENVIRONMENT = { ...process.env, NODE_EXTRA_CA_CERTS: undefined, NODE_OPTIONS: undefined, NO_COLOR: '1' }

const succeeds = ([program = '', ...args]: string[]): boolean =>
  spawnSync(program, args, { stdio: 'ignore', env: ENVIRONMENT }).status === 0

export const ours = (...args: string[]): string[] => [process.execPath, PROGRAM, ...args]

/** The words that take the network away from a command, where the system can. */
export const offline = lazy(
  (): string[] =>
    [
      ['unshare', '-n'],
      ['unshare', '-rn'],
    ].find((prefix) => succeeds([...prefix, 'true'])) ?? [],
)

export const hasGnuTime = lazy((): boolean => succeeds(['/usr/bin/time', '-f', '%M', 'true']))

/** `command` if `probe` succeeds. Otherwise it says that the peer is absent. */
export function peer(bench: Bench, probe: string[], command: Command): Command | undefined {
  if (succeeds([...offline(), ...probe])) return command
  bench.note(`\`${probe.join(' ')}\` fails or is not on the PATH, so that peer was not run.`)
  return undefined
}

function runOnce({ scratch }: Bench, { argv, cwd, prepare, statuses = [0] }: Command): Timing {
  prepare?.()
  const usageFile = join(scratch, 'usage.txt')
  const [program = '', ...args] = [
    ...offline(),
    ...(hasGnuTime() ? ['/usr/bin/time', '-q', '-f', '%U %S %M', '-o', usageFile] : []),
    ...argv,
  ]
  const start = performance.now()
  const { status, stdout, stderr } = spawnSync(program, args, {
    cwd,
    env: ENVIRONMENT,
    input: '',
    maxBuffer: 2 ** 28,
    timeout: 120_000,
  })
  const seconds = (performance.now() - start) / 1000
  if (status === null || !statuses.includes(status))
    throw new Error(`${argv.join(' ')} ended with ${status}:\n${String(stderr)}${String(stdout).slice(-2000)}`)
  if (!hasGnuTime()) return { seconds }
  const [user = NaN, system = NaN, kibibytes = NaN] = readFileSync(usageFile, 'utf8').split(' ').map(Number)
  return { seconds, cpuSeconds: user + system, megabytes: (kibibytes * 1024) / 1e6 }
}

/** Runs the commands in turn, so that a change in the machine's load falls on all alike. One first round warms the disk cache. */
export function race(
  bench: Bench,
  first: Command,
  ...others: (Command | undefined)[]
): [Timing, ...(Timing | undefined)[]] {
  const rounds = Array.from({ length: bench.runs + 1 }, () =>
    [first, ...others].map((command) => command && runOnce(bench, command)),
  )
  function summary(index: number): Timing {
    const runs = rounds.slice(1).flatMap((round) => round[index] ?? [])
    const all = (key: keyof Timing): number[] => runs.flatMap((run) => run[key] ?? [])
    const seconds = median(all('seconds'))
    return hasGnuTime()
      ? { seconds, cpuSeconds: median(all('cpuSeconds')), megabytes: Math.max(...all('megabytes')) }
      : { seconds }
  }
  return [summary(0), ...others.map((command, index) => command && summary(index + 1))]
}

export const ratio = (ours: Timing, theirs: Timing | undefined): number | undefined =>
  theirs && ours.seconds / theirs.seconds

/** "0.21 s (CPU 0.25 s), 71 MB; 1.62 × gh (0.13 s)". */
export function describe(timing: Timing, peers: Record<string, Timing | undefined> = {}): string {
  const time = ({ seconds, cpuSeconds }: Timing): string =>
    `${seconds.toFixed(2)} s${cpuSeconds === undefined ? '' : `, CPU ${cpuSeconds.toFixed(2)} s`}`
  const memory = timing.megabytes === undefined ? '' : `, ${timing.megabytes.toFixed(0)} MB`
  const ratios = Object.entries(peers).map(([name, theirs]) =>
    theirs ? `**${ratio(timing, theirs)?.toFixed(2)} ×** ${name} (${time(theirs)})` : `${name} not run`,
  )
  return [time(timing) + memory, ...ratios].join('; ')
}
