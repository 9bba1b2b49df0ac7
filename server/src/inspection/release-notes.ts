import { groupBy } from '../core/group-by'
import { relativePath } from '../files/paths'
import type { Comparison, PackageChange } from './inspection-types'
import { NEED_LABELS } from './needs'

const oneLine = (text: string): string => text.replace(/\s+/g, ' ')

/** A package's text stays text: no link, picture or tag of its own gets into the notes. */
const plain = (text: string): string => oneLine(text).replace(/[\\`*_[\]<>&#|~!@:]/g, '\\$&')

function code(text: string): string {
  const marks = '`'.repeat(Math.max(0, ...(text.match(/`+/g) ?? []).map(({ length }) => length)) + 1)
  return marks.length > 1 ? `${marks} ${oneLine(text)} ${marks}` : `\`${oneLine(text)}\``
}

const HEADINGS = {
  added: 'Added',
  changed: 'Changed',
  removed: 'Removed',
  same: 'New in files that are not packaged',
} as const

/** A comparison as Markdown that can serve as release notes. */
export function releaseNotes({ packages, summary, gaps }: Comparison): string {
  const sections = Object.entries(HEADINGS).flatMap(([wanted, heading]) => {
    const items = packages.filter(({ change }) => change === wanted).flatMap(itemOf)
    return items.length > 0 ? `## ${heading}\n\n${items.join('\n')}` : []
  })
  return `${[summary, ...sections, ...gaps.map(plain)].join('\n\n')}\n`
}

function itemOf({
  name,
  change,
  path,
  files,
  changedSkills,
  description,
  version,
  newNeeds,
  goneNeeds,
  newSignals,
  gaps,
}: PackageChange): string[] {
  const versions = [version?.before, version?.after].flatMap((each) => (each ? plain(each) : [])).join(' to ')
  const title = `- **${plain(name)}**${versions && ` ${versions}`}`
  if (change === 'removed') return [title]
  if (change === 'same' && newSignals.length === 0) return []
  const isNew = change === 'added'
  const details = [
    ...(description?.after && !isNew ? [`New description: ${plain(description.after)}`] : []),
    ...newSignals.map(({ message, file, line, text }) => {
      const place = code(`${relativePath(path, file)}${line === null ? '' : `:${line}`}`)
      return `**Read first,** ${place}: ${message}${text === null ? '' : ` ${code(text)}`}`
    }),
    ...[...groupBy(newNeeds, ({ kind }) => kind)].map(
      ([kind, needs]) =>
        `${NEED_LABELS[kind]}${isNew ? '' : ' that are new'}: ${needs.map((need) => code(need.name)).join(', ')}`,
    ),
    ...(goneNeeds.length > 0 ? [`No longer needed: ${goneNeeds.map((need) => code(need.name)).join(', ')}`] : []),
    ...[...groupBy(isNew ? [] : files, (file) => file.change)].map(
      ([how, alike]) => `Files ${how}: ${alike.map((file) => code(file.path)).join(', ')}`,
    ),
    ...(changedSkills.length > 0 ? [`Included Skills that differ: ${changedSkills.map(code).join(', ')}`] : []),
    ...gaps.map(plain),
  ]
  return [
    isNew && description?.after ? `${title}: ${plain(description.after)}` : title,
    ...details.map((line) => `  - ${line}`),
  ]
}
