import { UnreadableArchive } from '../archive/directory'
import { formatLimit, isExceeded, spend } from '../core/budget'
import { lazy } from '../core/lazy'
import type { CheckContext } from '../core/package'
import { runRules } from '../core/rule'
import { explainOmission } from '../files/file-tree'
import { baseName, depthOf, joinPath, relativePath } from '../files/paths'
import { secret } from '../files/rules/secret'
import { APP_OWNED_FILES } from '../skill/app-files'
import { SKILL_LIMITS, skillBudgets } from '../skill/budgets'
import { readSkill } from '../skill/skill'
import { Bundle } from './bundle'
import { entryPath, repeatedPaths, reportUnnoticed } from './entry-faults'
import { Findings, quotePath } from './findings'
import { checkHostShapes } from './host-shape'
import { type Candidate, type Judgement, emptyJudgement, unreadCandidate } from './judgement'
import { BUNDLE_LIMITS, MAX_ROOT_DEPTH, isArchiveName } from './limits'
import { Roots, groupBy } from './roots'
import { appOwnedFile } from './rules/app-owned-file'
import { link } from './rules/link'
import { noSkill } from './rules/no-skill'
import { overBudget } from './rules/over-budget'
import { repeatedPath } from './rules/repeated-path'
import { unreadable } from './rules/unreadable'
import { type Skipped, sortEntries } from './skill-entries'
import { type Level, archiveCandidate, droppedEntries, judgeStrays, reportSkipped } from './skill-strays'
import { fingerprintOf, skillTrees, withinRoot } from './skill-tree'
import type { OpenZip, Unpacked, Unpacker } from './unpacker'

const sum = (items: readonly { size: number }[]): number => items.reduce((total, { size }) => total + size, 0)
const highest = (numbers: readonly number[]): number => numbers.reduce((a, b) => Math.max(a, b), 0)

/** What the app makes of an archive of one Skill or of many. */
export class SkillArchive {
  readonly #result = emptyJudgement()
  readonly #findings: Findings
  readonly #bundle: Bundle
  readonly #depths: number[] = []
  #skillCount = 0
  #pastCount: string | undefined

  constructor(
    private readonly outer: OpenZip,
    private readonly unpacker: Unpacker,
    private readonly context: CheckContext,
  ) {
    this.#findings = new Findings(this.#result.diagnostics, context.targets)
    this.#bundle = new Bundle(context, this.#findings)
  }

  async judge(): Promise<Judgement> {
    const { outer } = this
    const level = await this.#levelOf(outer, false)
    const nested = level.taken.filter(({ name }) => isArchiveName(name) && level.roots.holding(name) === undefined)
    // Everything is measured before any rule runs, so that a bomb is given up on early.
    const opened: [Unpacked, Level | UnreadableArchive][] = []
    for (const item of nested) opened.push([item, await this.#openNested(item)])
    await this.#judgeLevel(level)
    for (const [item, inner] of opened) await this.#judgeNested(item, inner)
    const { candidates } = this.#result
    if (candidates.length === 0) this.#reportNoSkill(outer)

    const entries = [...level.taken, ...level.skipped]
    const nestedSizes = entries.flatMap(({ name, size }) =>
      isArchiveName(name) && level.roots.holding(name) === undefined ? size : [],
    )
    const layout = { path: outer.path, fileName: baseName(outer.path), depths: this.#depths, size: sum(entries) }
    const isBundle = candidates.length > 1 || nestedSizes.length > 0
    return {
      ...this.#result,
      shape: isBundle ? 'bundle' : candidates.length === 1 ? 'skill' : 'none',
      budgets: [
        ...this.#bundle.budgets,
        spend(BUNDLE_LIMITS.skills, this.#skillCount),
        spend(BUNDLE_LIMITS.files, entries.length),
        spend(BUNDLE_LIMITS.size, layout.size),
        spend(BUNDLE_LIMITS.archiveSize, outer.source.size),
        ...(nestedSizes.length > 0 ? [spend(BUNDLE_LIMITS.nestedSize, highest(nestedSizes))] : []),
        ...checkHostShapes(layout, this.context.targets, this.#findings),
      ],
    }
  }

  async #levelOf(zip: OpenZip, isNested: boolean): Promise<Level> {
    const sorted = await sortEntries(zip, this.unpacker, isNested)
    const roots = new Roots(sorted.taken.flatMap(({ name }) => (depthOf(name) <= MAX_ROOT_DEPTH ? name : [])))
    return { ...sorted, zip, roots, isNested, findings: this.#findings }
  }

  async #judgeLevel(level: Level): Promise<void> {
    const { zip, roots, isNested } = level
    const { candidates, leftOut } = this.#result
    const taken = groupBy(level.taken, ({ name }) => roots.holding(name))
    const skipped = groupBy(level.skipped, ({ name }) => roots.holding(name))
    reportUnnoticed(zip, level.taken, this.#findings)
    for (const root of roots.documents.keys()) {
      if (this.unpacker.pacer.isDue) await this.unpacker.pacer.turn('Checking', candidates.length, roots.documents.size)
      candidates.push(this.#judgeRoot(level, root, taken.get(root) ?? [], skipped.get(root) ?? []))
    }
    for (const candidate of judgeStrays(level)) candidates.push(candidate)
    for (const row of droppedEntries(level)) leftOut.push(row)
    for (const { name } of taken.get(undefined) ?? []) {
      if (isArchiveName(name) && !isNested) continue
      leftOut.push({ path: entryPath(zip, name), isFolder: false, reason: 'it lies outside every Skill' })
    }
  }

  async #openNested(item: Unpacked): Promise<Level | UnreadableArchive> {
    try {
      return await this.#levelOf(await this.unpacker.openNested(entryPath(this.outer, item.name), item), true)
    } catch (error) {
      if (error instanceof UnreadableArchive) return error
      throw error
    }
  }

  async #judgeNested(item: Unpacked, level: Level | UnreadableArchive): Promise<void> {
    const path = entryPath(this.outer, item.name)
    const { candidates } = this.#result
    const before = candidates.length
    let reason: string | undefined
    if (level instanceof UnreadableArchive) {
      const message = `${quotePath(item.name)} ${level.message}, so Open-Science will refuse it.`
      reason = this.#findings.add(unreadable, path, message)
    } else if (level.fatal) {
      reason = reportSkipped(level, [level.fatal], `refuse all of ${quotePath(item.name)}`, true)
    } else {
      await this.unpacker.load(item)
      await this.#judgeLevel(level)
      if (candidates.length === before) reason = this.#reportNoSkill(level.zip)
    }
    if (reason === undefined) return
    const candidate = archiveCandidate(path, reason)
    candidates.push({ ...candidate, report: { ...candidate.report, size: item.size } })
  }

  #judgeRoot(level: Level, root: string, items: Unpacked[], skipped: Skipped[]): Candidate {
    const path = entryPath(level.zip, root)
    const refusal = this.#entryFaults(level, root, items, skipped)
    const { kept, dotted, whole } = skillTrees(path, root, items)
    const budgets = skillBudgets(whole)
    const entries = [...items, ...skipped]
    this.#bundle.spend(
      budgets.files,
      spend(SKILL_LIMITS.fileSize, highest(entries.map(({ size }) => size))),
      spend(SKILL_LIMITS.size, sum(entries)),
      spend(SKILL_LIMITS.depth, highest(entries.map(({ name }) => depthOf(name)))),
    )
    this.#depths.push(level.isNested ? Infinity : root === '' ? 0 : depthOf(root) + 1)
    for (const [name, { size }] of kept.files) this.#result.files.push({ path: joinPath(path, name), size })
    for (const omission of kept.omitted) {
      const reason = explainOmission(omission, baseName)
      this.#result.leftOut.push({ path: joinPath(path, omission.path), isFolder: omission.isFolder, reason })
    }

    const file = entryPath(level.zip, level.roots.documents.get(root) ?? '')
    const isSound = refusal === undefined && !Object.values(budgets).some(isExceeded)
    if (isSound && ++this.#skillCount > BUNDLE_LIMITS.skills.limit) {
      const candidate = unreadCandidate('skill', path, file, this.#reportPastCount(file))
      return { ...candidate, report: { ...candidate.report, fileCount: items.length, size: sum(items) } }
    }
    const skill = readSkill(kept, 'archive')
    if (!skill) throw new Error(`${path} has lost its SKILL.md.`)
    // A dot file is often where a secret lies, and it travels with the archive whether or not the app takes it.
    this.#findings.include(runRules([secret], dotted, file))
    return this.#bundle.admit({
      skill,
      label: relativePath(`${this.outer.path}!`, file),
      tree: () => skillTrees(path, root, items).kept,
      fingerprint: lazy(() => fingerprintOf(root, items)),
      refusal,
    })
  }

  /** Reports on a Skill's entries, and gives the first fault for which the app refuses it. */
  #entryFaults(level: Level, root: string, items: Unpacked[], skipped: Skipped[]): string | undefined {
    const { zip, findings, isNested } = level
    const skipReason = reportSkipped(level, skipped, isNested ? 'leave it out' : 'refuse the whole Skill', true)
    const refusals = isNested || skipReason === undefined ? [] : [skipReason]
    for (const [name, fault] of repeatedPaths(items.map((item) => item.name))) {
      refusals.push(
        findings.add(repeatedPath, entryPath(zip, name), `${fault} Open-Science will refuse the whole Skill.`),
      )
    }
    for (const { name, data } of items) {
      if (data.entry.isLink) {
        const message = `${quotePath(name)} is a symbolic link. Open-Science will install a small text file that holds its target's path. Put a copy of the file in its place.`
        findings.addForApp(link, entryPath(zip, name), message)
      }
      if (APP_OWNED_FILES.includes(withinRoot(root, name))) {
        const message = `${baseName(name)} is Open-Science's own record, and it will refuse a Skill that brings one. Leave it out of the archive.`
        refusals.push(findings.addForApp(appOwnedFile, entryPath(zip, name), message))
      }
    }
    return refusals[0]
  }

  #reportPastCount(file: string): string {
    const message = `A bundle may hold ${formatLimit(BUNDLE_LIMITS.skills)} Skills, so Open-Science will refuse this one and all that follow. Split the bundle.`
    return (this.#pastCount ??= this.#findings.addForApp(overBudget, file, message))
  }

  #reportNoSkill({ path, entries }: OpenZip): string {
    const near = entries.find(({ name }) => /^skills?\.(md\.txt|md|markdown|txt)$/i.test(baseName(name).trim()))
    const what = entries.length === 0 ? 'is empty: it holds no SKILL.md' : 'holds no SKILL.md where Open-Science looks'
    const hint = near ? ` The nearest is ${quotePath(near.name)}.` : ''
    return this.#findings.add(
      noSkill,
      path,
      `${quotePath(baseName(path))} ${what}, so nothing in it will import.${hint}`,
    )
  }
}
