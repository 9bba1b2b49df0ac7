// Many Skills are checked on two threads. Each has a workspace of its own, and learns the names that the other reads.
// So a Skill is checked among the same packages as on one thread, and gets the same result.
import { existsSync, readFileSync } from 'node:fs'
import { Worker } from 'node:worker_threads'
import { DiskView } from '../files/select-files'
import type { CheckChoices } from './check-package'
import type { PackageLocation } from './discovery'
import type { Outline, Report } from './entry'
import { type Seat, Turns, twoSeats } from './turns'
import { type Reader, Workspace } from './workspace'

type Message = { outline: Outline } | { report: Report }

export interface Assignment {
  locations: readonly PackageLocation[]
  choices: CheckChoices
  seat: Seat
}

export interface ThreadData {
  skillwrightAssignment: Assignment
}

/** After this long a silence, the main thread does all the rest itself. */
const PATIENCE_MILLISECONDS = 2000

/** The thread keeps little, so a larger one costs memory and saves no time. */
const YOUNG_HEAP_MEGABYTES = 6

const LIMITS_FILE = '/proc/self/limits'

/** Under `ulimit -v`, as on many clusters, V8 may find no addresses for another thread, and then ends the whole program. */
const hasAddressLimit = (): boolean =>
  existsSync(LIMITS_FILE) && /^Max address space +\d/m.test(readFileSync(LIMITS_FILE, 'utf8'))

/** Starts `program` on a second thread, where it has to call `takeShare`. Gives nothing where there is no room for one. */
export function startThread(program: string, work: Omit<Assignment, 'seat'>): Seat | undefined {
  try {
    if (hasAddressLimit()) return undefined
    const [own, seat] = twoSeats()
    const workerData: ThreadData = { skillwrightAssignment: { ...work, seat } }
    const resourceLimits = { maxYoungGenerationSizeMb: YOUNG_HEAP_MEGABYTES }
    // What the thread leaves undone falls to this one, which then reports the failure if it meets it too.
    new Worker(program, { workerData, transferList: [seat.port], resourceLimits }).on('error', () => undefined).unref()
    return own
  } catch {
    // Node's permissions may forbid it.
    return undefined
  }
}

/** The main thread's side. It has to be given each of the `count` packages of the assignment, in their order. */
export function sharingReader(workspace: Workspace, view: DiskView, seat: Seat, count: number): Reader {
  const turns = new Turns<Message>(seat, PATIENCE_MILLISECONDS)
  let [index, owedReports] = [0, 0]

  function takeReportsUntil(isDone: () => boolean): Outline | undefined {
    while (!isDone()) {
      const message = turns.receive()
      if (!message || 'outline' in message) return message?.outline
      workspace.accept(message.report)
      owedReports--
    }
    return undefined
  }

  return (location) => {
    const outline = turns.claims(index++) ? undefined : takeReportsUntil(() => false)
    if (outline) {
      workspace.adopt(location, outline)
      if (location.kind === 'skill') owedReports++
    } else {
      turns.send({ outline: workspace.add(location, view) })
      if (location.kind === 'skill') workspace.check(location.path)
    }
    if (index === count) takeReportsUntil(() => owedReports === 0)
  }
}

/** The second thread's side. */
export function takeShare({ locations, choices, seat }: Assignment): void {
  const [workspace, view] = [new Workspace(choices), new DiskView()]
  const turns = new Turns<Message>(seat, Infinity)
  for (const [index, location] of locations.entries()) {
    if (turns.claims(index)) {
      turns.send({ outline: workspace.add(location, view) })
      if (location.kind === 'skill') turns.send({ report: workspace.report(location.path) })
    } else {
      const message = turns.receive()
      if (message && 'outline' in message) workspace.adopt(location, message.outline)
    }
  }
}
