import type { JSONSchema } from 'vscode-json-languageservice'
import connector from '../../../schemas/connector.schema.json'
import manifest from '../../../schemas/manifest.schema.json'
import helpers from '../../../schemas/open-science.schema.json'
import skillRelease from '../../../schemas/skill-release.schema.json'
import settings from '../../../schemas/skillwright.schema.json'
import specialistRelease from '../../../schemas/specialist-release.schema.json'
import specialist from '../../../schemas/specialist.schema.json'
import { compareText } from '../core/diagnostic'
import { HOSTS, TARGETS } from '../core/target'
import { baseName, joinPath, parentOf } from '../files/paths'
import { type Schema, schemaAt } from '../json/json-file'
import { PACKAGE_FOLDER } from '../marketplace/release-config'
import { SKILLS_FOLDER } from '../open-science/specialist-files'
import type { JsonDocument, JsonPath } from '../syntax/json'
import { ALL_RULES } from '../workspace/all-rules'
import type { Workspace } from '../workspace/workspace'
import type { OurJsonFile } from './authored-file'
import { holds } from './frontmatter'
import { helperSuggestions } from './helper-suggestions'
import { KIND_LABELS, builtInsOf, ownerOf } from './names'
import { LIST_KEYS, type ListedKind, namesIn } from './profile'

const SCHEMAS: Record<OurJsonFile['role'], object> = {
  profile: specialist,
  manifest,
  template: connector,
  settings,
  helpers,
  skillRelease,
  specialistRelease,
}

/** A file's schema, adapted to this file and workspace. It is for completion and hover, never for a verdict. */
export function schemaFor(workspace: Workspace, file: OurJsonFile, offset: number): JSONSchema {
  const root = structuredClone(SCHEMAS[file.role]) as JSONSchema
  // The conditions would offer their own keys again, without their descriptions.
  delete root.allOf
  const amend = (path: JsonPath, changes: JSONSchema): void =>
    void Object.assign(schemaAt(root as Schema, path) ?? {}, changes)
  const offerNames = (path: JsonPath, kind: ListedKind, key: string): void => {
    const names = namesOnOffer(workspace, file, kind)
    for (const { name, span } of namesIn(file.json, key)) if (!holds(span, offset)) names.delete(name)
    amend(path, { enum: [...names.keys()], enumDescriptions: [...names.values()], examples: [] })
    amend([key], { examples: [] })
  }

  if (file.role === 'template') {
    for (const path of unfitKeys(file.json)) amend(path, { doNotSuggest: true })
    // A list is inserted whole, and made-up arguments would pass every check.
    amend(['args'], { examples: [] })
  }
  if (file.role === 'profile')
    for (const kind of ['skill', 'connector'] as const) offerNames([LIST_KEYS[kind], 0], kind, LIST_KEYS[kind])
  if (file.role === 'specialistRelease') {
    const folder = joinPath(parentOf(file.source.file), PACKAGE_FOLDER)
    const described = workspace.catalog.all('specialist').find(({ path }) => path === folder)
    const { skills = [], connectors = [] } = described ?? {}
    for (const key of ['id', 'name']) amend(['skills', 0, key], { examples: skills })
    amend(['skills', 0, 'path'], { examples: skills.map((id) => `${SKILLS_FOLDER}/${id}`) })
    amend(['connectors', 0, 'id'], { examples: connectors })
  }
  if (file.role === 'helpers')
    for (const [path, examples] of helperSuggestions(workspace, file, offset)) amend(path, { examples })
  if (file.role === 'settings') {
    offerNames(['mainAgentSkills', 0], 'skill', 'mainAgentSkills')
    for (const scope of [[], ['overrides', 0]]) {
      const level = schemaAt(root as Schema, [...scope, 'rules', 'any'])
      const rules = ALL_RULES.map(({ code, summary, why, severity }) => [
        code,
        { ...level, description: `${summary}. Usually: ${severity}.\n\n${why}` },
      ])
      amend([...scope, 'rules'], { properties: Object.fromEntries(rules) as JSONSchema['properties'], examples: [] })
      amend([...scope, 'targets', 0], { enum: [...TARGETS], enumDescriptions: TARGETS.map((at) => HOSTS[at].label) })
    }
  }
  return root
}

/** The keys that the app would refuse or ignore, given the ones that the template already has. */
function unfitKeys(template: JsonDocument): JsonPath[] {
  const has = (...path: JsonPath): boolean => template.node(path) !== undefined
  const transport = String(template.node(['transport'])?.value).trim()
  const headers = ['required_secrets', 'headers']
  const clientSecret = ['required_secrets', 'oauth_client_secret']
  const exclusions: [boolean, ...JsonPath[]][] = [
    [transport === 'stdio', ['url'], ['oauth'], headers, clientSecret],
    [['streamable_http', 'sse'].includes(transport), ['command'], ['args'], ['required_secrets', 'environment']],
    [has('oauth'), headers],
    [has(...headers, 0), ['oauth'], clientSecret],
    [has('oauth', 'client_id'), ['oauth', 'client_metadata_url']],
    [has('oauth', 'client_metadata_url'), ['oauth', 'client_id'], ['oauth', 'redirect_uri'], clientSecret],
  ]
  return exclusions.flatMap(([applies, ...paths]) => (applies ? paths : []))
}

/** Each name with where it comes from: the Specialist's own first, then the workspace's, then the app's. */
function namesOnOffer(workspace: Workspace, { source }: OurJsonFile, kind: ListedKind): Map<string, string> {
  const folder = parentOf(source.file)
  const known = workspace.catalog.all(kind).sort((a, b) => compareText(a.name, b.name))
  const names = new Map<string, string>()
  const add = (name: string, origin: string): void => void (names.has(name) || names.set(name, origin))
  for (const found of known) if (ownerOf(found) === folder) add(found.name, 'Included in this Specialist')
  for (const found of known) if (!ownerOf(found)) add(found.name, `A ${KIND_LABELS[kind]} in this workspace`)
  for (const found of known) add(found.name, `Included in ${baseName(ownerOf(found) ?? '')}`)
  for (const name of builtInsOf(kind, workspace.settings.forFolder(folder).builtIns))
    add(name, 'Built into Open-Science')
  return names
}
