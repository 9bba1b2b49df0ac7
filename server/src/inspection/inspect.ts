import { compareText } from '../core/diagnostic'
import { quotePaths } from '../core/phrases'
import { sortedFiles } from '../files/file-tree'
import { type Contents, type Holdings, ownFilesOf } from './contents'
import { inOpenScience } from './in-open-science'
import type { Inspection, InspectionReport } from './inspection-types'
import { labelOf } from './label'
import { sumOfNeeds } from './needs'
import { PackageReader } from './package-reader'

const NOT_INSPECTED =
  'Not looked at: what the instructions ask in plain words, what scripts compute or download when they run, data files, and the insides of compiled programs and of archives within a Skill.'

/** Inspects packages in turn, and yields after each. A Specialist comes before its bundled Skills. */
export function* inspecting({ packages: all, gaps }: Holdings): Generator<void, InspectionReport> {
  const inspected: Inspection[] = []
  for (const contents of all) {
    inspected.push(inspectPackage(contents))
    yield
  }
  const packages = inspected.map((each) => {
    const bundled = each.kind === 'specialist' ? inspected.filter(({ owner }) => owner === each.path) : []
    if (bundled.length === 0) return each
    const needs = sumOfNeeds([each, ...bundled].flatMap(({ needs }) => needs))
    const executables = [each, ...bundled].flatMap(({ executables }) => executables)
    return { ...each, needs, inOpenScience: inOpenScience(needs, executables) }
  })
  const needs = sumOfNeeds(packages.flatMap(({ needs }) => needs))
  const executables = inspected.flatMap((each) => each.executables)
  return { packages, needs, inOpenScience: inOpenScience(needs, executables), gaps, notInspected: NOT_INSPECTED }
}

/** What one package's own files need and signal. Nothing is run, and no setting or comment is heeded. */
export function inspectPackage(contents: Contents): Inspection {
  const { kind, beside, unread, owner } = contents
  const tree = ownFilesOf(contents)
  const reader = new PackageReader(tree)
  if (unread.length > 0) reader.gaps.push(`${quotePaths(unread)} could not be read.`)
  if (kind === 'specialist') reader.readPrompt()
  // Scripts come first, since a need's place in one says more than its place in an example.
  const files = sortedFiles(tree).sort(([a], [b]) => Number(a.endsWith('.md')) - Number(b.endsWith('.md')))
  for (const [path, file] of files) reader.readFile(path, file, true)
  for (const [path, file] of sortedFiles(beside)) reader.readFile(path, file, false)
  reader.readAllowedTools()

  const needs = reader.needs()
  return {
    kind,
    path: tree.root,
    name: labelOf(contents).name,
    owner,
    needs,
    alsoListed: reader.alsoListed(needs),
    signals: reader.signals.sort((a, b) => compareText(a.file, b.file) || (a.line ?? 0) - (b.line ?? 0)),
    remarks: reader.remarks,
    executables: reader.executables,
    inOpenScience: inOpenScience(needs, reader.executables),
    gaps: reader.allGaps(),
  }
}
