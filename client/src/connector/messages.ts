// What the extension and the page of a connection test say to each other.
import type { JobResult } from '../../../server/src/lsp/protocol'

export type ProbeResult = JobResult<'probeConnector'>

export type Outcome =
  { kind: 'finished'; result: ProbeResult } | { kind: 'cancelled' } | { kind: 'not-run'; message: string }

export interface TestState {
  name: string
  /** The command or the URL. */
  target: string
  /** When the test gives up. */
  seconds: number
  /** Times are in milliseconds since 1970. */
  startedAt: number
  /** Absent while the test runs. */
  end?: Outcome & { at: number }
  /** Whether the template has since been moved, or changed in what it runs or contacts. */
  isOutdated: boolean
}

export interface FromTestPage {
  type: 'ready' | 'cancel' | 'again' | 'open'
}
