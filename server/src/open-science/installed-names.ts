import { compareText } from '../core/diagnostic'
import { lazy } from '../core/lazy'
import type { Candidate } from './candidate'
import type { Cause, Effect, Fault } from './cause'
import { type Entry, withinRoot } from './listing'
import type { Release } from './release'
import { firstFreeName, importedName } from './skill-name'

interface Installed {
  name: string
  candidate: Candidate
  fingerprint: () => string
}

/** The names that the Skills of one import take, in turn. */
export class InstalledNames {
  readonly #byName = new Map<string, Installed>()
  readonly #byWantedName = new Map<string, Installed[]>()

  /** The Skill as it comes after those before it: numbered, or not installed again. `fits` has the last word. */
  admit(candidate: Candidate, entries: readonly Entry[], { names, builtIns }: Release, fits: () => boolean): Candidate {
    const wanted = importedName(candidate.name ?? '', names)
    if (wanted === null || candidate.installsAs === null) return candidate
    const fingerprint = lazy(() => fingerprintOf(candidate.root, entries))
    const namesakes = this.#byWantedName.get(wanted) ?? []
    const original = namesakes.find(
      (other) => other.candidate.size === candidate.size && other.fingerprint() === fingerprint(),
    )
    if (original) return copyOf({ ...original.candidate, installsAs: original.name }, candidate)
    if (!fits()) return candidate

    const name = firstFreeName(wanted, (taken) => this.#byName.has(taken) || builtIns.skills.has(taken), names)
    const holder = this.#byName.get(candidate.installsAs)
    const installed = { name, candidate, fingerprint }
    this.#byName.set(name, installed)
    this.#byWantedName.set(wanted, [...namesakes, installed])
    if (!holder) return candidate
    const fault: Fault = { kind: 'name-taken', holder: holder.candidate.file, wanted: holder.name, installsAs: name }
    return { ...withCause(candidate, 'renames', fault), installsAs: name }
  }
}

/** A second Skill with the same paths and bytes, which the app does not install again. */
export const copyOf = (original: Candidate, copy: Candidate): Candidate => ({
  ...withCause(copy, 'none', { kind: 'copy', original: original.file, installsAs: original.installsAs ?? '' }),
  installsAs: null,
})

function withCause(candidate: Candidate, effect: Effect, fault: Fault): Candidate {
  const cause: Cause = { ...fault, effect, name: candidate.root, path: candidate.file }
  return { ...candidate, causes: [...candidate.causes, cause] }
}

/** A checksum from unpacking saves reading an entry again. */
const fingerprintOf = (root: string, entries: readonly Entry[]): string =>
  entries
    .map(({ name, size, checksum, open }) => `${withinRoot(root, name)}\0${size}\0${checksum ?? open?.().digest()}`)
    .sort(compareText)
    .join('\n')
