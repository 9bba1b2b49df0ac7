// The text of new packages. All of it is valid as it stands, for every host.
import { CONNECTOR_KIND } from '../connector/recognize'
import type { Span } from '../core/diagnostic'
import { capitalize } from '../core/phrases'
import { PLACEHOLDER } from '../core/placeholder'
import { yamlScalar } from '../syntax/yaml-block'

export type Transport = 'stdio' | 'streamable_http' | 'sse'

const titleOf = (name: string): string => capitalize(name.replaceAll('-', ' ').trim()) || name

const jsonText = (value: object): string => `${JSON.stringify(value, null, 2)}\n`

/** The quoted sentence that an author writes over first. */
export function firstPlaceholder(text: string): Span {
  const start = text.indexOf(PLACEHOLDER)
  return { start, end: text.indexOf('"', start) }
}

// The description is quoted, so that a colon typed into it breaks nothing.
export const skillStarter = (name: string): string => `---
name: ${yamlScalar(name)}
description: "${PLACEHOLDER} with what this Skill does and when the agent should use it."
---

# ${titleOf(name)}

${PLACEHOLDER} with the steps that the agent should follow, and what it should report.
`

export const profileStarter = (name: string): string =>
  jsonText({
    name,
    description: `${PLACEHOLDER} with what this Specialist is for.`,
    system_prompt: `${PLACEHOLDER} with who the agent is in this role, and how it works.`,
    skill_ids: [],
    connector_ids: [],
  })

export const templateStarter = (name: string, transport: Transport): string =>
  jsonText({
    schema_version: 1,
    kind: CONNECTOR_KIND,
    name,
    display_name: titleOf(name),
    description: `${PLACEHOLDER} with what this server offers, and set its ${transport === 'stdio' ? 'command' : 'url'} below.`,
    transport,
    ...(transport === 'stdio'
      ? { command: 'your-mcp-server', args: [] }
      : { url: `https://example.org/${transport === 'sse' ? 'sse' : 'mcp'}` }),
  })
