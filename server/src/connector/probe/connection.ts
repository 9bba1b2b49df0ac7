import type { Transport } from '@modelcontextprotocol/client'
import type { ProbeResult } from './result'

/** A transport, and what was seen on it that the SDK does not pass on. */
export interface Connection {
  transport: Transport
  /** Why the probe stopped, where the transport knows better than `error` does. */
  explain(error: unknown): Promise<Partial<ProbeResult>>
  warnings(): string[]
  /** Leaves no process or socket behind. */
  close(): Promise<void>
}
