import { findNodeAtOffset, getNodePath } from 'jsonc-parser'
import { formatCount } from '../core/phrases'
import { maskSecrets } from '../core/secrets'
import { APP } from '../core/target'
import { parentOf, relativePath } from '../files/paths'
import { type Schema, schemaAt } from '../json/json-file'
import { releaseWith } from '../open-science/release'
import { MAX_NAME_LENGTH } from '../open-science/skill-name'
import { skillVerdict } from '../open-science/skill-verdict'
import { spanOf } from '../syntax/json'
import type { Workspace } from '../workspace/workspace'
import { type AuthoredFile, type MarkdownFile, type OurJsonFile, skillAround } from './authored-file'
import { explainCommand } from './explain-command'
import { type Explanation, asText } from './explanation'
import { FIELDS, blockOf, holds, keyLinesIn, readersOf } from './frontmatter'
import { schemaFor } from './json-schemas'
import { KIND_LABELS, builtInsOf } from './names'
import { type Listable, type NameUse, nameAt } from './references'

const lengthAgainst = (length: number, limit: number): string =>
  `${formatCount(length)} of ${formatCount(limit)} characters${length > limit ? `: **${formatCount(length - limit)} too many**` : ''}`

export function explain(workspace: Workspace, file: AuthoredFile, offset: number): Explanation | undefined {
  if (!('json' in file))
    return (file.role === 'skill' ? explainField(workspace, file, offset) : undefined) ?? explainCommand(file, offset)
  const use = file.role === 'profile' ? nameAt(workspace, file, offset) : undefined
  return use ? explainListed(workspace, parentOf(file.source.file), use) : explainJson(workspace, file, offset)
}

function explainField(workspace: Workspace, file: MarkdownFile, offset: number): Explanation | undefined {
  const { text } = file.source
  const block = blockOf(text)
  const line = block && keyLinesIn(text, block).find(({ span }) => holds(span, offset))
  const [key, field] = [...FIELDS].find(([known]) => known.toLowerCase() === line?.key.toLowerCase()) ?? []
  if (!line || key === undefined || !field) return undefined
  const reading = key === 'name' || key === 'description' ? readingOf(workspace, file, key) : []
  return { span: line.span, paragraphs: [...reading, `${field.description} ${readersOf(key)}`] }
}

function readingOf(workspace: Workspace, { tree, location }: MarkdownFile, key: 'name' | 'description'): string[] {
  const isBundled = location.kind === 'specialist'
  const verdict = skillVerdict(tree, releaseWith(workspace.settingsOf(location).builtIns), isBundled)
  const value = verdict[key]
  if (value === null) return [`**Open-Science reads no ${key} here.**`]
  if (key === 'name') {
    const { installsAs } = verdict
    const loss = isBundled ? 'drops it from its Specialist' : 'refuses it'
    const outcome = installsAs === null ? loss : `installs it as \`${installsAs}\``
    return [
      'Open-Science reads:',
      `> ${asText(value)}`,
      `${lengthAgainst(value.length, MAX_NAME_LENGTH)}. It ${outcome}.`,
    ]
  }
  const told = maskSecrets(value).replace(/\s+/g, ' ').trim()
  const limit = APP.description?.limit ?? told.length
  return ['Open-Science reads:', `> ${asText(told.slice(0, limit))}`, `${lengthAgainst(told.length, limit)}.`]
}

function explainListed(workspace: Workspace, specialist: string, { kind, name, span, means }: NameUse): Explanation {
  const label = KIND_LABELS[kind]
  if (builtInsOf(kind, workspace.settings.forFolder(specialist).builtIns).has(name))
    return { span, paragraphs: [`A ${label} that is built into Open-Science.`] }
  const paragraphs = means.flatMap((found) => {
    const description = descriptionOf(workspace, found)
    const place = `The ${label} in ${asText(relativePath(specialist, found.path))}`
    return description ? [place, `> ${asText(description)}`] : [place]
  })
  const unknown = `No ${label} of this name was found in the workspace. Open-Science ignores it unless one is installed.`
  return { span, paragraphs: paragraphs.length > 0 ? paragraphs : [unknown] }
}

function descriptionOf(workspace: Workspace, { kind, path, file }: Listable): string | null | undefined {
  const holder = kind === 'skill' ? skillAround(workspace, file)?.location.path : path
  return workspace.check(holder ?? path).packages.find((report) => report.path === path)?.description
}

function explainJson(workspace: Workspace, file: OurJsonFile, offset: number): Explanation | undefined {
  const { root } = file.json
  const node = root && findNodeAtOffset(root, offset)
  if (!node || node.children) return undefined
  const path = getNodePath(node)
  const whole = schemaFor(workspace, file, offset) as Schema
  const schema: (Schema & { maxLength?: number }) | undefined = schemaAt(whole, path)
  const description = schema && (schema.description ?? schemaAt(whole, path.slice(0, -1))?.description)
  if (!description) return undefined
  // Values are never shown, because an argument or an address may hold a secret of any form.
  const value: unknown = file.json.node(path)?.value
  const isTrimmed = file.role === 'template' ? path[0] !== 'args' : path[0] === 'name'
  const length = typeof value === 'string' ? (isTrimmed ? value.trim() : value).length : undefined
  const measure = length !== undefined && schema.maxLength ? [`${lengthAgainst(length, schema.maxLength)}.`] : []
  return { span: spanOf(node), paragraphs: [description.replaceAll('<', '\\<'), ...measure] }
}
