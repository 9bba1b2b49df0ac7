import type { Budget } from '../core/budget'
import { type Diagnostic, isError } from '../core/diagnostic'
import type { PackageReport } from '../core/package'
import { type FileTree, treeOf } from '../files/file-tree'

/** Something that the app tries to import. */
export interface Candidate {
  /** `installsAs` takes the whole archive into account. It is also null for a second copy of a Skill. */
  report: PackageReport
  /** Its files, read from the archive again when asked for. */
  tree(): FileTree
  /** Why it is refused, dropped, renamed or not installed again. */
  reason?: string
  /** A Skill's body or a Specialist's system prompt, with its secrets masked. */
  instructions?: string
  /** It stands for a nested archive that yields no Skill. */
  isArchive?: boolean
}

export interface ListedFile {
  path: string
  size: number
}

export interface LeftOut {
  path: string
  isFolder: boolean
  reason: string
}

/** What the app makes of an archive. No settings have been applied to the diagnostics. */
export interface Judgement {
  shape: 'skill' | 'bundle' | 'specialist' | 'none'
  /** A Specialist comes before its Skills. */
  candidates: Candidate[]
  diagnostics: Diagnostic[]
  budgets: Budget[]
  /** These two have engine paths. */
  files: ListedFile[]
  leftOut: LeftOut[]
}

export const emptyJudgement = (): Judgement => ({
  shape: 'none',
  candidates: [],
  diagnostics: [],
  budgets: [],
  files: [],
  leftOut: [],
})

/** A package that the app gives up on before it reads a name. */
export function unreadCandidate(kind: PackageReport['kind'], path: string, file: string, reason: string): Candidate {
  const verdict = { name: null, description: null, installsAs: null, outcome: 'refused' as const }
  return { report: { kind, path, file, ...verdict, fileCount: 0, size: 0 }, tree: () => treeOf(path, []), reason }
}

export const refuse = (candidate: Candidate, reason: string): Candidate => ({
  ...candidate,
  report: { ...candidate.report, installsAs: null, outcome: 'refused' },
  reason,
})

/** The message that best explains a package's outcome, from its own diagnostics. */
export function reasonFor({ outcome, installsAs }: PackageReport, diagnostics: Diagnostic[]): string | undefined {
  if (outcome === 'imports') return undefined
  const ofApp = diagnostics.filter(({ hosts }) => !hosts || hosts['open-science'])
  if (installsAs !== null) {
    const naming = ofApp.find(({ message }) => message.includes(`"${installsAs}"`))
    return naming?.message ?? `Open-Science will install it as "${installsAs}".`
  }
  const errors = ofApp.filter(isError)
  return (errors.find(({ message }) => /refuse|drop/.test(message)) ?? errors[0])?.message
}
