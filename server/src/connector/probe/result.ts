export interface Parameter {
  name: string
  type: string
  required: boolean
  description: string
}

export interface ProbedTool {
  name: string
  description: string
  parameters: Parameter[]
  /** Why clients reject this tool, as a clause. */
  fault?: string
}

/** Stable: scripts read them. */
export type FailureReason =
  | 'missing-secret'
  | 'invalid-secret'
  | 'not-started'
  | 'exited'
  | 'timeout'
  | 'not-json-rpc'
  | 'endless-pages'
  | 'too-large'
  | 'unreachable'
  | 'redirected'
  | 'unauthorized'
  | 'other-authorization-server'
  | 'http-error'
  | 'server-error'

/** No text in it holds a secret's value. The rest of a server's text is as it came, so show it only as text. */
export interface ProbeResult {
  status: 'connected' | 'needs-sign-in' | 'failed'
  reason?: FailureReason
  /** What happened. */
  message: string
  /** What to do about it. */
  advice?: string
  server?: { name: string; version: string }
  /** The revision of MCP that was agreed on. */
  protocolVersion?: string
  tools: ProbedTool[]
  /** Those that the server advertises, if it wants OAuth. */
  authorizationServers?: string[]
  warnings: string[]
  /** The last lines that a failed program wrote to standard error. */
  errorOutput?: string
}

export class ProbeFailure extends Error {
  constructor(
    readonly reason: FailureReason,
    message: string,
    readonly advice?: string,
  ) {
    super(message)
  }
}
