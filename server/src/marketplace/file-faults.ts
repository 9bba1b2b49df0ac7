import { formatCount, formatSize, quotePath } from '../core/phrases'
import { baseName } from '../files/paths'
import { APP_RECORDS } from '../open-science/release'
import { DOCUMENT_NAME, isDocumentName } from '../open-science/skill-document'
import type { CommittedFile } from './committed-files'
import { SKILL_LIMITS, pathProblem } from './policy'

/** Why a marketplace refuses a package for one of its files. `path` is empty where the whole is at fault. */
export interface FileFault {
  path: string
  cause: string
  remedy: string
}

export const TOP_OF_REPOSITORY: FileFault = {
  path: '',
  cause: 'This Skill is the top of its repository',
  remedy: 'Move it into a folder, such as skills/<name>, and commit that.',
}

export function* linkFaults(files: readonly CommittedFile[]): Generator<FileFault> {
  for (const { path, kind } of files) {
    if (kind === 'file') continue
    const what = kind === 'link' ? 'a symbolic link' : 'a Git repository of its own'
    yield { path, cause: `${quotePath(path)} is ${what}`, remedy: 'Put an ordinary copy in its place.' }
  }
}

/** The faults of a Skill's paths. */
export function* pathFaults(files: readonly CommittedFile[]): Generator<FileFault> {
  const byLowerCase = new Map<string, string>()
  for (const { path } of files) {
    const twin = byLowerCase.get(path.toLowerCase())
    byLowerCase.set(path.toLowerCase(), path)
    const [problem, remedy] = pathFault(path, twin) ?? []
    if (problem && remedy) yield { path, cause: `${quotePath(path)} ${problem}`, remedy }
  }
}

function pathFault(path: string, twin: string | undefined): [problem: string, remedy: string] | undefined {
  const problem = pathProblem(path)
  if (problem) return [problem, 'Rename it.']
  if (twin !== undefined) return [`differs from ${quotePath(twin)} only in letter case`, 'Rename one of them.']
  if (APP_RECORDS.includes(path.toLowerCase())) return ["is one of Open-Science's own records", 'Delete it.']
  if (path.includes('/') && isDocumentName(baseName(path))) return ['is a second SKILL.md', 'Rename it.']
  const segments = path.split('/').length
  if (segments <= SKILL_LIMITS.segments) return undefined
  return [`lies under ${segments - 1} folders`, `The limit is ${SKILL_LIMITS.segments - 1}.`]
}

export function* sizeFaults(
  files: readonly CommittedFile[],
  limits: { files: number; fileSize: number; size: number; documentSize?: number },
): Generator<FileFault> {
  for (const { path, size } of files) {
    const limit = (path === DOCUMENT_NAME ? limits.documentSize : undefined) ?? limits.fileSize
    if (size > limit)
      yield { path, cause: `${quotePath(path)} is ${formatSize(size)}`, remedy: `The limit is ${formatSize(limit)}.` }
  }
  const total = files.reduce((sum, { size }) => sum + size, 0)
  if (total > limits.size)
    yield {
      path: '',
      cause: `The files come to ${formatSize(total)}`,
      remedy: `The limit is ${formatSize(limits.size)}.`,
    }
  if (files.length > limits.files) {
    const cause = `There are ${formatCount(files.length)} files`
    yield { path: '', cause, remedy: `The limit is ${formatCount(limits.files)}.` }
  }
}
