import type { Transport } from './mcp-library'
import type { ProbeFailure, ProbeResult } from './result'
import type { Redact, Secrets } from './secrets'

/** A transport, and what was seen on it that the SDK does not pass on. */
export interface Connection {
  transport: Transport
  /** Why the probe stopped, where the transport knows better than `error` does. */
  explain(error: unknown): Promise<Partial<ProbeResult>>
  warnings(): string[]
  /** Leaves no process or socket behind. */
  close(): Promise<void>
}

export interface ConnectionOptions {
  /** Where a program starts. */
  folder: string
  secrets: Secrets
  /** Has the proxy and certificate settings. */
  environment: NodeJS.ProcessEnv
  redact: Redact
  signal: AbortSignal
  /** Ends the probe. */
  fail: (failure: ProbeFailure) => void
}
