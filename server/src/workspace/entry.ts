// What a workspace remembers of one package.
import type { Diagnostic } from '../core/diagnostic'
import type { CheckResult, Identity, PackageKind } from '../core/package'
import type { FileTree } from '../files/file-tree'
import type { LoadedPackage } from '../files/loaded-package'
import type { PackageLocation } from './discovery'

export interface PackageResult extends CheckResult {
  /** Turned off by a setting or a comment. They still stop an archive that the app would refuse. */
  silenced: Diagnostic[]
  /** Every fault as its rule found it, whatever the settings make of it. */
  found: Diagnostic[]
}

export interface Entry {
  location: PackageLocation
  identities: Identity[]
  /** These two hold whole texts, so they are let go after a check unless the package is being edited. */
  savedTree?: FileTree
  loaded?: LoadedPackage
  /** The file count and size, then the digest: the first mostly tells two packages apart without a read. */
  shape?: string
  digest?: string
  result?: PackageResult
}

/** All that other packages need to know of one. */
export type Outline = Pick<Entry, 'identities' | 'shape'>

/** A package's result, as one workspace hands it to another. */
export interface Report {
  path: string
  result: PackageResult | undefined
  /** The names that its rules asked for, and how many packages had each. */
  asked: [PackageKind, string, number][]
}

/** A copy that shares no text with its files. A name that is cut from a file would keep all of that file in memory. */
export const detached = structuredClone
