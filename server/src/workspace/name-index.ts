import type { Identity, IdentityOf, PackageKind } from '../core/package'

const keyOf = ({ kind, name }: Pick<Identity, 'kind' | 'name'>): string => `${kind} ${name}`

/** The identities of a workspace's packages, by kind and name. */
export class NameIndex {
  readonly #byKind: Record<PackageKind, Map<string, Identity[]>> = {
    skill: new Map(),
    specialist: new Map(),
    connector: new Map(),
  }

  /** The packages whose result depends on who has a name. */
  readonly #askers = new Map<string, Set<string>>()

  /** Returns the packages that asked for a name that has now come or gone. */
  replace(before: readonly Identity[], after: readonly Identity[]): string[] {
    this.#remove(before)
    this.#add(after)
    const [oldKeys, newKeys] = [before.map(keyOf), after.map(keyOf)]
    return [...oldKeys, ...newKeys].flatMap((key) => {
      if (oldKeys.includes(key) && newKeys.includes(key)) return []
      const askers = [...(this.#askers.get(key) ?? [])]
      this.#askers.delete(key)
      return askers
    })
  }

  #add(identities: readonly Identity[]): void {
    for (const identity of identities) {
      const byName = this.#byKind[identity.kind]
      const named = byName.get(identity.name) ?? []
      const after = named.findIndex(({ path }) => path > identity.path)
      named.splice(after < 0 ? named.length : after, 0, identity)
      byName.set(identity.name, named)
    }
  }

  #remove(identities: readonly Identity[]): void {
    for (const identity of identities) {
      const byName = this.#byKind[identity.kind]
      const rest = byName.get(identity.name)?.filter((other) => other !== identity) ?? []
      if (rest.length > 0) byName.set(identity.name, rest)
      else byName.delete(identity.name)
    }
  }

  all<Kind extends PackageKind>(kind: Kind): IdentityOf<Kind>[] {
    return [...this.#byKind[kind].values()].flat() as IdentityOf<Kind>[]
  }

  /** In order of path. `asker` is the path of the package that is being checked. */
  named<Kind extends PackageKind>(kind: Kind, name: string, asker?: string): IdentityOf<Kind>[] {
    const key = keyOf({ kind, name })
    if (asker !== undefined) this.#askers.set(key, (this.#askers.get(key) ?? new Set<string>()).add(asker))
    return [...(this.#byKind[kind].get(name) ?? [])] as IdentityOf<Kind>[]
  }
}
