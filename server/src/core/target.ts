export const TARGETS = ['open-science', 'spec', 'claude-code', 'claude-upload', 'codex', 'copilot', 'gemini'] as const

/** A host that a Skill can be judged for. */
export type Target = (typeof TARGETS)[number]

export const DEFAULT_TARGETS: readonly Target[] = ['open-science']

export const isTarget = (value: unknown): value is Target => TARGETS.includes(value as Target)
