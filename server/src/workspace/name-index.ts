import type { Identity, IdentityOf, PackageKind } from '../core/package'

/** The identities of a workspace's packages, by kind and name. */
export class NameIndex {
  readonly #byKind: Record<PackageKind, Map<string, Identity[]>> = {
    skill: new Map(),
    specialist: new Map(),
    connector: new Map(),
  }

  add(identities: readonly Identity[]): void {
    for (const identity of identities) {
      const byName = this.#byKind[identity.kind]
      const named = byName.get(identity.name) ?? []
      const after = named.findIndex(({ path }) => path > identity.path)
      named.splice(after < 0 ? named.length : after, 0, identity)
      byName.set(identity.name, named)
    }
  }

  remove(identities: readonly Identity[]): void {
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

  /** In order of path. */
  named<Kind extends PackageKind>(kind: Kind, name: string): IdentityOf<Kind>[] {
    return [...(this.#byKind[kind].get(name) ?? [])] as IdentityOf<Kind>[]
  }
}
