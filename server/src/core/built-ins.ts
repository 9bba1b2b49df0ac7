import names from './built-ins.json'

/** The names that ship with Open-Science. They change with its releases, so settings can add to them. */
export interface BuiltIns {
  skills: ReadonlySet<string>
  connectors: ReadonlySet<string>
}

export function builtInsWith(extra: { skills?: string[]; connectors?: string[] } = {}): BuiltIns {
  return {
    skills: new Set([...names.skills, ...(extra.skills ?? [])]),
    connectors: new Set([...names.connectors, ...(extra.connectors ?? [])]),
  }
}
