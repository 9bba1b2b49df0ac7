import { highestUse, isExceeded, spend } from '../core/budget'
import { groupBy } from '../core/group-by'
import type { FileTree } from '../files/file-tree'
import { joinPath } from '../files/paths'
import { type Candidate, type Forecast, emptyForecast } from './candidate'
import { type Cause, causeIn, isFatal } from './cause'
import { HELPERS_NAME, helperIdentitiesOf } from './helpers/manifest'
import { InstalledNames } from './installed-names'
import { Intake } from './intake'
import { type Entry, type Listing, isArchiveName, largestOf, sizeOf } from './listing'
import type { Release } from './release'
import { type Roots, resemblesDocument } from './roots'
import { type SkillEntries, skillCandidate } from './skill-candidate'
import { skillVerdict } from './skill-verdict'
import { archiveCandidate, straysOf } from './strays'

/** What the app does with an archive of Skills. Archives that are imported one after the other share their `names`. */
export function forecastSkills(listing: Listing, release: Release, names = new InstalledNames()): Forecast {
  const forecast = emptyForecast()
  new SkillArchive(release, names, forecast).import(listing)
  return { ...forecast, budgets: highestUse(forecast.budgets) }
}

/** Adds one archive, with those nested in it, to a forecast. */
class SkillArchive {
  #skills = 0
  #text = 0
  #shownText = 0
  /** The Skill that each helper's id has gone to. */
  readonly #helperHolders = new Map<string, string>()

  constructor(
    private readonly release: Release,
    private readonly names: InstalledNames,
    private readonly forecast: Forecast,
  ) {}

  import(listing: Listing): void {
    const { bundle } = this.release.limits
    const { candidates, causes, budgets } = this.forecast
    const intake = this.#sort(listing, false)
    const { roots, archives } = intake.layout()
    this.#takeSkills(listing, intake, roots)
    for (const entry of archives) this.#openNested(listing, entry)
    if (candidates.length === 0) causes.push(noSkillIn(listing))

    const entries = [...intake.taken, ...intake.skipped]
    const size = spend(bundle.size, sizeOf(entries))
    const nested = entries.filter(({ name }) => isArchiveName(name) && roots.holding(name) === undefined)
    budgets.push(spend(bundle.previewText, this.#text), spend(bundle.skills, this.#skills))
    budgets.push(spend(bundle.files, entries.length), size)
    if (nested.length > 0) budgets.push(spend(bundle.fileSize, largestOf(nested)))
    // Planned files that cannot fit unpacked are not compressed to learn more.
    if (isExceeded(size) && listing.sourceOf) return
    const budget = listing.sizeAgainst(bundle.archiveSize)
    budgets.push(budget)
    if (!isExceeded(budget)) return
    const cause = causeIn(listing, '', 'refuses-archive', { kind: 'archive-too-large', budget })
    for (const candidate of candidates) refuse(candidate, cause)
  }

  #sort(listing: Listing, isNested: boolean): Intake {
    const intake = new Intake(this.release, isNested)
    for (const entry of listing.entries) intake.add(entry)
    return intake
  }

  #takeSkills(listing: Listing, intake: Intake, roots: Roots): void {
    const { candidates, causes, dropped, unowned } = this.forecast
    const byRoot = <Item extends { name: string }>(items: Item[]): ((root: string) => Item[]) => {
      const groups = groupBy(items, ({ name }) => roots.holding(name))
      return (root) => groups.get(root) ?? []
    }
    const [takenIn, skippedIn, hiddenIn] = [byRoot(intake.taken), byRoot(intake.skipped), byRoot(intake.hidden)]
    for (const [root, document] of roots.documents) {
      const sorted = { taken: takenIn(root), skipped: skippedIn(root), hidden: hiddenIn(root) }
      candidates.push(this.#takeSkill({ listing, isNested: intake.isNested, root, document, ...sorted }))
    }
    const strays = straysOf(listing, intake, roots, this.release)
    for (const candidate of strays.candidates) candidates.push(candidate)
    for (const cause of strays.causes) causes.push(cause)
    for (const row of strays.dropped) dropped.push(row)
    unowned.push(...strays.unowned)
  }

  #takeSkill(entries: SkillEntries): Candidate {
    const { listing, document, taken } = entries
    const { skills, previewText } = this.release.limits.bundle
    const { candidate, budgets } = skillCandidate(entries, this.release)
    this.forecast.budgets.push(...budgets)
    const isSound = !candidate.causes.some(isFatal)
    if (isSound && ++this.#skills > skills.limit) {
      const budget = spend(skills, this.#skills)
      const cause = causeIn(listing, document, 'refuses', { kind: 'too-many-skills', budget })
      // There is nothing to mend in this Skill, so the fault is marked on the bundle.
      candidate.causes.push({ ...cause, path: listing.pathOf('') })
      // A folder's files are at hand, and its author wants to hear of all their faults at once.
      if (!listing.sourceOf) return { isPassedOver: true, ...candidate }
    }
    if (!candidate.tree) return candidate

    const tree = candidate.tree()
    const { causes, ...verdict } = skillVerdict(tree, this.release)
    const read = { ...candidate, ...verdict, causes: [...candidate.causes, ...causes] }
    if (read.causes.some(isFatal)) read.installsAs = null
    const size = taken.find(({ name }) => name === document)?.size ?? 0
    this.#text += size
    if (this.#shownText + size <= previewText.limit) this.#shownText += size
    else if (read.installsAs !== null)
      read.causes.push(causeIn(listing, document, 'none', { kind: 'preview-text', budget: spend(previewText, size) }))
    return this.names.admit(read, taken, this.release, () => this.#takesHelpers(read, tree))
  }

  /** Refuses the Skill if one of its helpers has the id of an earlier one. */
  #takesHelpers(candidate: Candidate, tree: FileTree): boolean {
    const ids = helperIdentitiesOf(tree)?.map(({ id }) => id) ?? []
    for (const id of ids) {
      const holder = this.#helperHolders.get(id)
      if (holder === undefined) continue
      const path = joinPath(tree.root, HELPERS_NAME)
      refuse(candidate, { kind: 'helper-taken', id, holder, effect: 'refuses', name: HELPERS_NAME, path })
      return false
    }
    for (const id of ids) this.#helperHolders.set(id, candidate.path)
    return true
  }

  #openNested(outer: Listing, entry: Entry): void {
    const { candidates } = this.forecast
    const refused = (cause: Cause): void => void candidates.push(archiveCandidate(outer, entry, cause))
    const { inner } = entry
    if (!inner) return
    if ('detail' in inner) return refused(causeIn(outer, entry.name, 'refuses', { kind: 'unlistable', ...inner }))
    const intake = this.#sort(inner, true)
    if (intake.fatal) return refused(causeIn(inner, intake.fatal.name, 'refuses-archive', intake.fatal.fault))
    const before = candidates.length
    this.#takeSkills(inner, intake, intake.layout().roots)
    if (candidates.length === before) refused(noSkillIn(inner))
  }
}

function refuse(candidate: Candidate, cause: Cause): void {
  candidate.causes.unshift(cause)
  candidate.installsAs = null
}

function noSkillIn(listing: Listing): Cause {
  const { entries } = listing
  const nearest = entries.find(({ name }) => resemblesDocument(name))?.name
  return causeIn(listing, '', 'refuses', { kind: 'no-skill', isEmpty: entries.length === 0, nearest })
}
