import { accessSync, constants, lstatSync } from 'node:fs'
import type { Edit } from '../core/diagnostic'
import { Refusal, causeOf } from '../core/errors'
import { quote } from '../core/phrases'
import { SourceText, applyEdits } from '../core/source-text'
import { statOrNothing } from '../files/disk-file'
import { type Move, baseName, isWithin, joinPath, parentOf } from '../files/paths'
import { entryFor, fieldOf, readDocument } from '../open-science/skill-document'
import { templateFileName } from '../shipping/template-name'
import { JsonDocument } from '../syntax/json'
import { yamlScalar } from '../syntax/yaml-block'
import { editsForMovedPath } from '../workspace/edit-settings'
import type { Workspace } from '../workspace/workspace'
import { editsForRenamedFolder } from './folder-paths'
import { editsInLock } from './lock-edits'
import { editsInIgnoreFiles } from './moved-ignores'
import { KIND_LABELS, ownerOf, whyUnfit } from './names'
import { LIST_KEYS, insideQuotes, namesIn, readSource } from './profile'
import { type Listable, type NameUse, listingsOf } from './references'

/** The move comes first: it is the step that can still fail, and until it is done nothing has changed. */
export interface RenamePlan {
  move?: Move
  /** For the texts as they are now, under their present paths. */
  edits: Edit[]
}

/** The one package that `use` stands for. */
export function packageToRename({ kind, name, means }: NameUse): Listable {
  const [target, other] = means
  const label = KIND_LABELS[kind]
  if (!target) throw new Refusal(`No ${label} in this workspace is named ${quote(name)}, so there is none to rename.`)
  if (other) throw new Refusal(`More than one ${label} is named ${quote(name)}. Rename one from its own file.`)
  return target
}

/** Changes nothing, and throws a `Refusal` for a rename that could not be done whole. `roots` cannot be moved. */
export function planRename(workspace: Workspace, use: NameUse, newName: string, roots: readonly string[]): RenamePlan {
  const target = packageToRename(use)
  const { builtIns } = workspace.settings.forFolder(parentOf(target.file))
  const scope = { catalog: workspace.catalog, builtIns, owner: ownerOf(target), self: target.path }
  const problem = whyUnfit(target.kind, newName, scope)
  if (problem !== undefined) throw new Refusal(problem)

  const move = planMove(target, newName, roots)
  const edits = [
    declarationEdit(readSource(workspace, target.file), target, newName),
    ...editsForNewName(workspace, use, newName),
    ...(move ? editsForMove(workspace, move) : []),
  ]
  return { move, edits: requireEditable(workspace, edits) }
}

/** What else changes when a Skill's name is set and its folder stays, as after that folder was renamed. */
export function editsBesideName(workspace: Workspace, use: NameUse, newName: string): Edit[] {
  const { path } = packageToRename(use)
  const earlier = joinPath(parentOf(path), use.name)
  const hasMoved = baseName(path) === newName && !statOrNothing(earlier)
  const ofPaths = hasMoved ? editsForMove(workspace, { from: earlier, to: path }, path) : []
  return requireEditable(workspace, [...editsForNewName(workspace, use, newName), ...ofPaths])
}

/** What must follow a file or folder from outside it. `present` is where it lies now. */
export function editsForMove(workspace: Workspace, { from, to }: Move, present = from): Edit[] {
  const { file } = workspace.settings.forFolder(parentOf(from))
  const ofSettings = [
    ...(file === undefined ? [] : editsForMovedPath(new JsonDocument(readSource(workspace, file)), from, to)),
    ...editsInIgnoreFiles(workspace, { from, to }, present),
  ]
  const skill = workspace.catalog.all('skill').find(({ path }) => path === present)
  if (!skill || parentOf(from) !== parentOf(to)) return ofSettings
  const listings = listingsOf(workspace, { kind: 'skill', name: skill.name, means: [skill] })
  const users = listings.flatMap(({ specialist, spans }) =>
    spans.length > 0 || specialist === skill.owner ? specialist : [],
  )
  const names = { folder: present, oldName: baseName(from), newName: baseName(to) }
  return [...ofSettings, ...editsForRenamedFolder(workspace, names, users)]
}

function editsForNewName(workspace: Workspace, use: NameUse, newName: string): Edit[] {
  const target = packageToRename(use)
  return [
    ...listingEdits(workspace, use, target, newName),
    ...mainAgentEdits(workspace, target, newName),
    ...editsInLock(workspace, target, newName),
  ]
}

function requireEditable(workspace: Workspace, edits: Edit[]): Edit[] {
  for (const file of new Set(edits.map(({ file }) => file))) {
    if (readSource(workspace, file).encoding !== 'utf-8')
      throw new Refusal(`${shortPath(file)} is not UTF-8. Mend that first.`)
    requireWritable(file)
  }
  return edits
}

export const shortPath = (path: string): string => `${baseName(parentOf(path))}/${baseName(path)}`

function requireWritable(path: string): void {
  try {
    accessSync(path, constants.W_OK)
  } catch (error) {
    throw new Refusal(`${shortPath(path)} cannot be changed: ${causeOf(error)}.`)
  }
}

function declarationEdit(source: SourceText, { kind }: Listable, newName: string): Edit {
  const edit = kind === 'skill' ? renameInFrontmatter(source, newName) : renameInTemplate(source, newName)
  if (!edit) throw new Refusal(`The name in ${shortPath(source.file)} cannot be read. Mend that file first.`)
  return edit
}

function renameInFrontmatter(source: SourceText, newName: string): Edit | undefined {
  const span = entryFor(readDocument(source), 'name')?.valueSpan
  if (!span) return undefined
  const mark = /^["']/.exec(source.slice(span))?.[0]
  const gap = source.text[span.start - 1] === ':' ? ' ' : ''
  const edit = source.replace(span, gap + (mark ? mark + newName + mark : yamlScalar(newName)))
  const renamed = readDocument(SourceText.of(source.file, applyEdits(source.text, [edit])))
  return fieldOf(renamed, 'name') === newName ? edit : undefined
}

function renameInTemplate(source: SourceText, newName: string): Edit | undefined {
  const template = new JsonDocument(source)
  const node = template.node(['name'])
  return node?.type === 'string' ? source.replace(insideQuotes(template, node), newName) : undefined
}

function listingEdits(workspace: Workspace, use: NameUse, target: Listable, newName: string): Edit[] {
  const owner = ownerOf(target)
  const listings = listingsOf(workspace, use).filter(({ specialist }) => !owner || specialist === owner)
  return listings.flatMap(({ profile, spans }) => {
    const { source } = profile
    const listed = namesIn(profile, LIST_KEYS[target.kind])
    const lists = (name: string): boolean => listed.some((item) => item.name === name)
    if (profile.errors.length > 0 && !lists(target.name) && source.text.includes(`"${target.name}"`))
      throw new Refusal(`${shortPath(source.file)} may list this name, but is not valid JSON. Mend it first.`)
    const isListedApart = listed.some(
      ({ name, span }) => name === newName && !spans.some((s) => s.start === span.start),
    )
    if (spans.length > 0 && isListedApart)
      throw new Refusal(`${shortPath(source.file)} already lists ${quote(newName)}, and would list it twice.`)
    return spans.map((span) => source.replace(span, newName))
  })
}

/** `mainAgentSkills` guards a Skill against removal, and must go on doing so. */
function mainAgentEdits(workspace: Workspace, target: Listable, newName: string): Edit[] {
  const { file } = workspace.settings.forFolder(parentOf(target.file))
  if (file === undefined || target.kind !== 'skill' || target.owner !== undefined) return []
  const source = readSource(workspace, file)
  const listed = namesIn(new JsonDocument(source), 'mainAgentSkills').filter(({ name }) => name === target.name)
  return listed.map(({ span }) => source.replace(span, newName))
}

/** The app reads a template under any file name, so only one that follows the Connector's name is changed. */
function newEntryName({ kind, path, name }: Listable, newName: string): string {
  const present = baseName(path)
  if (kind === 'skill') return newName
  if (present === `${name}.json`) return templateFileName(newName)
  return present === `open-science-connector-${name}.json` ? `open-science-connector-${newName}.json` : present
}

function planMove(target: Listable, newName: string, roots: readonly string[]): RenamePlan['move'] {
  const from = target.path
  const to = joinPath(parentOf(from), newEntryName(target, newName))
  if (to === from) return undefined
  if (roots.some((root) => isWithin(from, root))) {
    // A repository that is one Skill often has a name of its own, and then nothing is lost by leaving it.
    if (baseName(from) !== target.name) return undefined
    throw new Refusal("This Skill's folder is open as the workspace, so it cannot move. Open the folder above it.")
  }
  requireWritable(parentOf(from))
  const [occupant, present] = [to, from].map((path) => lstatSync(path, { throwIfNoEntry: false, bigint: true }))
  // On a disk that ignores case, "audit" is found where "Audit" is.
  if (occupant && occupant.ino !== present?.ino) throw new Refusal(`${shortPath(to)} already exists.`)
  return { from, to }
}
