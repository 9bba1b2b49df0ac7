import { homedir } from 'node:os'
import { Refusal, UsageError } from '../core/errors'
import type { Installation } from '../core/host'
import { listOf } from '../core/phrases'
import { HOSTS, type Host, TARGETS } from '../core/target'
import { statOrNothing } from '../files/disk-file'
import { isWithin, joinPath, parentOf, relativePath, toEnginePath } from '../files/paths'
import { realPathOf } from '../files/select-files'
import { isReadableFolder } from '../workspace/check'
import type { HostPlace } from './delivery-types'

export type InstallHost = Host & { installs: Installation }

export const INSTALL_HOSTS = TARGETS.map((target) => HOSTS[target]).filter(
  (host): host is InstallHost => host.installs !== undefined,
)

/** Where a host looks for Skills on this machine. */
export interface HostFolder {
  host: InstallHost
  /** The home folder, or the project. */
  base: string
  folder: string
  /** Holds `folder`, and beside it our record, staging and backups, which the host would otherwise list as Skills. */
  root: string
}

const isFolder = (path: string): boolean => statOrNothing(path)?.isDirectory() === true

export function hostFolderOf({ host: target, project }: HostPlace): HostFolder {
  const host = INSTALL_HOSTS.find((each) => each.target === target)
  if (!host) throw new UsageError(`Skills can be installed for ${listOf(INSTALL_HOSTS.map((each) => each.target))}.`)
  const base = toEnginePath(project ?? homedir())
  const own = project === undefined ? userFolder(host, base) : projectFolder(host, project)
  const folder = joinPath(own, host.installs.skills)
  if (!isFolder(folder)) return { host, base, folder, root: own }

  // People link one host's folder to another's, or into a repository of their settings.
  const real = realPathOf(folder)
  if (project !== undefined && !isWithin(realPathOf(base), parentOf(real))) throw leavesProject(base, folder)
  if (real === joinPath(realPathOf(own), host.installs.skills)) return { host, base, folder, root: own }
  return { host, base, folder: real, root: parentOf(real) }
}

function userFolder({ label, installs }: InstallHost, home: string): string {
  const { inHome, homeVariable, needsOwnFolder, documentedRoute = '' } = installs
  const moved = homeVariable && process.env[homeVariable]
  if (moved) return toEnginePath(moved)
  const found = inHome.map((name) => joinPath(home, name)).find(isFolder)
  if (found === undefined && needsOwnFolder) {
    const missing = `${label} has not been run on this machine: your home folder has no ${inHome[0]}.`
    throw new Refusal(`${missing} ${documentedRoute}`.trim())
  }
  return found ?? joinPath(home, inHome[0])
}

function projectFolder({ label, installs }: InstallHost, project: string): string {
  if (installs.inProject === undefined)
    throw new UsageError(`${label} keeps Skills for the user, and none in a project.`)
  if (!isReadableFolder(project)) throw new UsageError(`${project} is a file. A project is a folder.`)
  const base = toEnginePath(project)
  const own = joinPath(base, installs.inProject)
  if (isFolder(own) && !isWithin(realPathOf(base), realPathOf(own))) throw leavesProject(base, own)
  return own
}

const leavesProject = (project: string, path: string): Refusal =>
  new Refusal(`${relativePath(project, path)} leads out of the project through a link, and nothing is written there.`)

/** The host that looks for Skills in a folder with this path, in anyone's home folder or project. */
export const hostLookingIn = (folder: string): InstallHost | undefined =>
  INSTALL_HOSTS.find(({ installs: { inHome, inProject, skills } }) =>
    [...inHome, inProject].some((own) => own !== undefined && folder.endsWith(`/${own}/${skills}`)),
  )
