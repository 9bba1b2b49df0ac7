import { type Span, compareText } from '../core/diagnostic'
import { Refusal } from '../core/errors'
import type { IdentityOf } from '../core/package'
import { ancestry, baseName, isWithin, parentOf } from '../files/paths'
import { entryFor, readDocument } from '../open-science/skill-document'
import type { JsonDocument } from '../syntax/json'
import type { Workspace } from '../workspace/workspace'
import type { AuthoredFile } from './authored-file'
import { holds } from './frontmatter'
import { ownerOf } from './names'
import { LIST_KEYS, type ListedKind, insideQuotes, namesIn, readProfile } from './profile'

export type Listable = IdentityOf<ListedKind>

/** The name of a Skill or Connector, where it is declared or where a Specialist lists it. */
export interface NameUse {
  kind: ListedKind
  name: string
  span: Span
  /** The packages that it stands for. None for a built-in or unknown name, and several where it is ambiguous. */
  means: Listable[]
}

/** What a Specialist means by a name: the Skill that it bundles, or else the nearest package of that name. */
export function resolveName(workspace: Workspace, specialist: string, kind: ListedKind, name: string): Listable[] {
  const named = workspace.catalog.named(kind, name)
  const own = named.filter((found) => ownerOf(found) === specialist)
  if (own.length > 0) return own
  const standalone = named.filter((found) => ownerOf(found) === undefined)
  for (const folder of ancestry(specialist)) {
    const near = (standalone.length > 0 ? standalone : named).filter(({ path }) => isWithin(folder, path))
    if (near.length > 0) return near
  }
  return named
}

export function nameAt(workspace: Workspace, file: AuthoredFile, offset: number): NameUse | undefined {
  const declared = (kind: ListedKind, path: string, name: unknown, span: Span): NameUse => {
    const means = workspace.catalog.all(kind).filter((found) => found.path === path)
    return { kind, name: typeof name === 'string' ? name : '', span, means }
  }
  if (file.role === 'skill') {
    const entry = entryFor(readDocument(file.source), 'name')
    const isOnIt = entry && holds({ start: entry.keySpan.start, end: entry.valueSpan.end }, offset)
    return isOnIt ? declared('skill', file.tree.root, entry.value, entry.valueSpan) : undefined
  }
  if (file.role === 'template') {
    const node = file.json.node(['name'])
    const span = node?.type === 'string' ? insideQuotes(file.json, node) : undefined
    return span && touches(span, offset) ? declared('connector', file.source.file, node?.value, span) : undefined
  }
  if (file.role !== 'profile') return undefined
  for (const kind of ['skill', 'connector'] as const) {
    const listed = namesIn(file.json, LIST_KEYS[kind]).find(({ span }) => touches(span, offset))
    if (listed) return { kind, ...listed, means: resolveName(workspace, parentOf(file.source.file), kind, listed.name) }
  }
  return undefined
}

/** The quotes count as a part of the name. */
const touches = ({ start, end }: Span, offset: number): boolean => holds({ start: start - 1, end: end + 1 }, offset)

export interface Listing {
  specialist: string
  profile: JsonDocument
  spans: Span[]
}

/**
 * Each Specialist with the places where it lists what `use` stands for.
 * It goes by the texts, because a Specialist whose JSON is half typed still lists its Skills.
 */
export function listingsOf(workspace: Workspace, { kind, name, means }: Omit<NameUse, 'span'>): Listing[] {
  const isMeant = (specialist: string, listed: string): boolean => {
    const found = resolveName(workspace, specialist, kind, listed)
    if (means.length === 0) return listed === name && found.length === 0
    // The app knows a bundled Skill by its folder, even while its name differs.
    return means.some((one) => found.includes(one) || (ownerOf(one) === specialist && baseName(one.path) === listed))
  }
  return workspace
    .locations()
    .flatMap((location) => (location.kind === 'specialist' ? location.path : []))
    .sort(compareText)
    .flatMap((specialist) => {
      const profile = profileIfAny(workspace, specialist)
      if (!profile) return []
      const listed = namesIn(profile, LIST_KEYS[kind]).filter((item) => isMeant(specialist, item.name))
      return { specialist, profile, spans: listed.map(({ span }) => span) }
    })
}

/** A folder with a manifest alone is a Specialist too. */
function profileIfAny(workspace: Workspace, specialist: string): JsonDocument | undefined {
  try {
    return readProfile(workspace, specialist)
  } catch (error) {
    if (error instanceof Refusal) return undefined
    throw error
  }
}
