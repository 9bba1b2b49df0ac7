import { spawnSync } from 'node:child_process'
import { Refusal, codeOf } from '../core/errors'
import { MiB, quote, quotePaths } from '../core/phrases'
import { relativePath, toEnginePath } from '../files/paths'
import { type CommittedFile, isSeldomCommitted } from '../marketplace/committed-files'

const TIMEOUT_MILLISECONDS = 60_000
/** An alias of SSH, such as `github-work` or `github.com-lab`, ends in no domain. */
const SERVER_NAME = /\.(?:[a-z]{2,}|xn--[a-z\d-]+|\d+)$/
const KINDS: Partial<Record<string, CommittedFile['kind']>> = { '120000': 'link', '160000': 'submodule' }

/** It has no `output` where Git fails. Every call here only reads, and reaches no network. */
function tryGit(folder: string, ...args: string[]): { output?: string; complaint: string } {
  const safely = ['-c', 'core.fsmonitor=false', '--no-optional-locks', '--literal-pathspecs']
  // With `-C` and no working folder, Windows does not look for git.exe in the package.
  const { error, status, stdout, stderr } = spawnSync('git', ['-C', folder, ...safely, ...args], {
    encoding: 'utf8',
    env: { ...process.env, GIT_NO_LAZY_FETCH: '1', GIT_TERMINAL_PROMPT: '0' },
    maxBuffer: 256 * MiB,
    timeout: TIMEOUT_MILLISECONDS,
    windowsHide: true,
  })
  if (codeOf(error) === 'ENOENT') throw new Refusal('A submission names a commit, so it needs Git. Install Git first.')
  if (error) throw new Refusal(`Git could not be run on the repository: ${error.message}`)
  return { output: status === 0 ? stdout : undefined, complaint: stderr.trim().split('\n')[0] ?? '' }
}

function git(folder: string, ...args: string[]): string {
  const { output, complaint } = tryGit(folder, ...args)
  if (output !== undefined) return output
  throw new Refusal(`A submission names a commit of a Git repository, and Git says ${quote(complaint, 200)}.`)
}

/** Where a package is committed. */
export interface Origin {
  /** The top of the working copy. */
  top: string
  /** The package's folder from there, or `''` for the top itself. */
  path: string
  /** An https address, with no user name or token in it. */
  repository: string
  commit: string
  /** Whether a branch of the remote was last seen to hold the commit. */
  isPushed: boolean
}

export function originOf(folder: string): Origin {
  const [top = '', prefix = ''] = git(folder, 'rev-parse', '--show-toplevel', '--show-prefix').split('\n')
  const commit = tryGit(folder, 'rev-parse', '--verify', 'HEAD').output?.trim()
  if (!commit) throw new Refusal('This repository has no commit yet. Commit your work first.')
  const remotes = git(folder, 'remote').split('\n').filter(Boolean)
  const remote = remotes.length === 1 ? remotes[0] : remotes.find((name) => name === 'origin')
  const address = remote && tryGit(folder, 'config', '--get', `remote.${remote}.url`).output
  const repository = address && webAddressOf(address.trim())
  if (!repository)
    throw new Refusal(
      'The marketplace needs the public address of this repository. Add it to Git as the remote "origin".',
    )
  const { hostname } = new URL(repository)
  if (!SERVER_NAME.test(hostname))
    throw new Refusal(
      `The marketplace needs the public address of this repository, and only your computer knows the name ${quote(hostname)}. Give Git the https address with "git remote set-url ${remote}", and keep the present one for pushing with "git remote set-url --push ${remote}".`,
    )
  const isPushed = git(folder, 'for-each-ref', '--count=1', '--contains', commit, `refs/remotes/${remote}`) !== ''
  return { top: toEnginePath(top), path: prefix.replace(/\/$/, ''), repository, commit, isPushed }
}

/** Undefined for a remote that is a folder. */
export function webAddressOf(remote: string): string | undefined {
  const asUrl = remote.includes('://') ? remote : remote.replace(/^([^/:]{2,}):\/?/, 'ssh://$1/')
  if (!URL.canParse(asUrl)) return undefined
  const { protocol, host, hostname, pathname } = new URL(asUrl)
  if (!/^(https?|ssh|git|git\+ssh):$/.test(protocol)) return undefined
  const site = (protocol === 'https:' ? host : hostname).toLowerCase().replace(/^(www|ssh)\.(?=github\.com$)/, '')
  return `https://${site}${pathname.replace(/(\.git)?\/*$/, '')}`
}

/** The commit's files at or under these paths, from the top of the repository. */
export function committedFiles({ top, commit }: Origin, paths: readonly string[]): CommittedFile[] {
  const listing = git(top, 'ls-tree', '-r', '-l', '-z', commit, '--', ...paths.map((path) => path || '.'))
  return [...listing.matchAll(/(\d+) \w+ \w+ +(\S+)\t([^\0]+)\0/g)].map(([, mode = '', size, path = '']) => ({
    path,
    kind: KINDS[mode] ?? 'file',
    size: Number(size) || 0,
  }))
}

/** The commit's files in the package, by their paths there. */
export const committedInPackage = (origin: Origin): CommittedFile[] =>
  committedFiles(origin, [origin.path]).map((file) => ({ ...file, path: relativePath(origin.path, file.path) }))

/** A commit that a checkout names could be any text, which Git must not take for an option. */
const isCommitId = (text: string | undefined): text is string => /^[0-9a-f]{40}$/.test(text ?? '')

/** Undefined where this copy of the repository lacks the commit or the file. */
export const textInCommit = ({ top }: Origin, commit: string | undefined, path: string): string | undefined =>
  isCommitId(commit) ? tryGit(top, 'cat-file', 'blob', `${commit}:${path}`).output : undefined

/** What the system or Python has left in a folder is no work of the author's, and is better not committed. */
const isUntrackedLitter = (line: string): boolean =>
  line.startsWith('??') && line.slice(3).split('/').some(isSeldomCommitted)

export function refuseUncommitted({ top }: Origin, paths: readonly string[]): void {
  if (paths.length === 0) return
  const flags = ['--porcelain', '-z', '--no-renames', '--untracked-files=all']
  const status = git(top, 'status', ...flags, '--', ...paths.map((path) => path || '.'))
  const changed = status.split('\0').flatMap((line) => (line === '' || isUntrackedLitter(line) ? [] : line.slice(3)))
  if (changed.length > 0)
    throw new Refusal(
      `A submission names a commit, and the changes to ${quotePaths(changed)} are not committed. Commit them first.`,
    )
}
