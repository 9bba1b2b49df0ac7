import type { Identity, IdentityOf } from '../core/package'

type Skill = IdentityOf<'skill'>

const packageOf = ({ owner, path }: Skill): string => owner ?? path
const skillsAmong = (identities: readonly Identity[]): Skill[] => identities.filter((found) => found.kind === 'skill')
const helpersOf = (skills: Skill[]): string =>
  JSON.stringify(skills.flatMap(({ name, helpers }) => (helpers ? [name, helpers] : [])))

/** What the Skills of a workspace have in common besides a name: a description, or the ids of helpers. */
export class PeerIndex {
  readonly #byDescription = new Map<string, Skill[]>()
  readonly #withHelpers = new Set<Skill>()

  /** Returns the packages whose diagnostics may change. */
  replace(beforeAll: readonly Identity[], afterAll: readonly Identity[]): string[] {
    const [before, after] = [skillsAmong(beforeAll), skillsAmong(afterAll)]
    const isAmong = (skills: Skill[], { path, name, description }: Skill): boolean =>
      skills.some((other) => other.path === path && other.name === name && other.description === description)
    const concerned: Skill[][] = []
    for (const skill of before) {
      const later = this.#remove(skill)
      if (!isAmong(after, skill)) concerned.push(later)
    }
    for (const skill of after) {
      const later = this.#add(skill)
      if (!isAmong(before, skill)) concerned.push(later)
    }
    if (helpersOf(before) !== helpersOf(after)) concerned.push([...this.#withHelpers])
    return concerned.flat().map(packageOf)
  }

  packagesWithHelpers(): string[] {
    return [...this.#withHelpers].map(packageOf)
  }

  /** In order of path. */
  describedAs(description: string): readonly Skill[] {
    return this.#byDescription.get(description) ?? []
  }

  /** This and `#remove` return the later Skills of that description. Only they speak of an earlier one. */
  #add(skill: Skill): Skill[] {
    if (skill.helpers) this.#withHelpers.add(skill)
    if (!skill.description) return []
    const alike = this.#byDescription.get(skill.description) ?? []
    this.#byDescription.set(skill.description, alike)
    const at = alike.findLastIndex(({ path }) => path < skill.path) + 1
    alike.splice(at, 0, skill)
    return alike.slice(at + 1)
  }

  #remove(skill: Skill): Skill[] {
    this.#withHelpers.delete(skill)
    if (!skill.description) return []
    const alike = this.#byDescription.get(skill.description) ?? []
    const at = alike.indexOf(skill)
    alike.splice(at, 1)
    if (alike.length === 0) this.#byDescription.delete(skill.description)
    return alike.slice(at)
  }
}
