import { Pacer } from '../archive/pacer'
import { type ZipContent, sizeBound } from '../archive/write-zip'
import { type Budget, formatAmount, formatLimit, highestUse, isExceeded, spend } from '../core/budget'
import { isError } from '../core/diagnostic'
import { Refusal, UsageError } from '../core/errors'
import { digestOf } from '../files/file-tree'
import { baseName, relativePath, unsafePathCause } from '../files/paths'
import { Bundle } from '../importer/bundle'
import { Findings, quotePath } from '../importer/findings'
import { checkHostShapes, shapesFor } from '../importer/host-shape'
import { type Candidate, emptyJudgement, refuse, unreadCandidate } from '../importer/judgement'
import { BUNDLE_LIMITS } from '../importer/limits'
import { noSkill } from '../importer/rules/no-skill'
import { overBudget } from '../importer/rules/over-budget'
import { unsafePath } from '../importer/rules/unsafe-path'
import { SKILL_LIMITS, githubRequests } from '../skill/budgets'
import { fieldOf } from '../skill/document'
import { firstFreeName, importedName } from '../skill/name'
import { type Skill, readSkill } from '../skill/skill'
import { unreadable } from '../workspace/load-package'
import { type Packing, type PackingOptions, archiveSize, contentOf, listTree, withoutOutputs } from './packing'
import type { Sources } from './sources'

/** One archive while it is being filled. */
interface Part {
  holds: string[]
  content: ZipContent[number][]
  size: number
  bound: number
  /** It holds a Skill that can share an archive with no other. */
  isClosed: boolean
  hasWrappers: boolean
}

const newPart = (): Part => ({ holds: [], content: [], size: 0, bound: 0, isClosed: false, hasWrappers: true })

const budgetsOf = (skills: number, files: number, size: number): Budget[] => [
  spend(BUNDLE_LIMITS.skills, skills),
  spend(BUNDLE_LIMITS.files, files),
  spend(BUNDLE_LIMITS.size, size),
]

const SPLIT_ADVICE = 'Package fewer Skills, or split the bundle (--split).'

/** Lays out one Skill or many as `<name>/…`, wherever they lie on disk. */
export class SkillPacker {
  readonly #judgement = emptyJudgement()
  readonly #findings: Findings
  readonly #bundle: Bundle
  readonly #parts = [newPart()]
  readonly #folders = new Set<string>()
  readonly #pastBudget = new Set<Candidate>()
  readonly #forApp: boolean
  readonly #shapes: ReturnType<typeof shapesFor>

  constructor(
    private readonly sources: Sources,
    private readonly options: PackingOptions,
  ) {
    const { targets } = sources.context
    this.#findings = new Findings(this.#judgement.diagnostics, targets)
    this.#bundle = new Bundle(sources.context, this.#findings)
    this.#forApp = targets.includes('open-science')
    this.#shapes = shapesFor(targets)
  }

  async pack(): Promise<Packing> {
    const { roots, folder } = this.sources
    const pacer = new Pacer(this.options)
    for (const [index, root] of roots.entries()) {
      if (pacer.isDue) await pacer.turn('Checking', index, roots.length)
      this.#judgement.candidates.push(this.#take(root))
    }
    if (roots.length === 0)
      this.#findings.add(noSkill, folder, 'There is no SKILL.md or specialist.json in this folder or under it.')

    const parts = this.#parts.filter(({ holds }) => holds.length > 0)
    const stem = (roots.length === 1 && parts[0]?.holds[0]) || baseName(folder) || 'skills'
    const fileName = stem + (this.#shapes.find(({ extension }) => extension)?.extension ?? '.zip')
    const budgets: Budget[] = []
    for (const part of parts) budgets.push(...(await this.#checkPart(part, this.options.output ?? fileName)))
    return {
      judgement: {
        ...this.#judgement,
        shape: roots.length > 1 ? 'bundle' : roots.length === 1 ? 'skill' : 'none',
        budgets: highestUse([...this.#bundle.budgets, ...budgets]),
      },
      fileName,
      archives: parts.map(({ holds, content }) => ({
        holds,
        content,
        limit: this.#forApp ? BUNDLE_LIMITS.archiveSize : undefined,
      })),
    }
  }

  #take(root: string): Candidate {
    try {
      return this.#place(this.#read(root))
    } catch (error) {
      if (error instanceof Refusal || error instanceof UsageError) throw error
      const { diagnostics } = unreadable({ kind: 'skill', path: root }, error)
      this.#findings.include(diagnostics)
      return unreadCandidate('skill', root, diagnostics[0]?.file ?? root, diagnostics[0]?.message ?? '')
    }
  }

  /** The Skill as it will lie in the archive, where its folder has its name. */
  #read(root: string): Skill & { folderName: string } {
    const whole = this.sources.treeOf(root)
    const first = readSkill(whole, 'folder')
    if (!first) throw new Error(whole.faults[0]?.detail ?? 'its SKILL.md is not a file of the folder')
    const written = fieldOf(first.document, 'name')?.trim() ?? ''
    const isFitForFolder = !this.#forApp && /^[\p{L}\p{N}][\p{L}\p{M}\p{N}_-]{0,63}$/u.test(written)
    const name = isFitForFolder ? written : (importedName(written) ?? importedName(baseName(root)) ?? 'skill')
    const tree = withoutOutputs(
      whole,
      this.options.output,
      (path) => path === `${name}.zip` || path === `${name}.skill`,
    )
    const skill = tree === whole ? first : (readSkill(tree, 'folder') ?? first)
    return { ...skill, folderName: name }
  }

  #place(skill: Skill & { folderName: string }): Candidate {
    const { tree, budgets } = skill
    const { folder, roots } = this.sources
    const tooDeep = this.#forApp && budgets.depth.used === SKILL_LIMITS.depth.limit
    const isAlone = tooDeep || this.#shapes.some(({ oneSkillOnly }) => oneSkillOnly)
    const wrapper = firstFreeName(skill.folderName, (name) => this.#folders.has(name))
    const hasWrapper = !tooDeep || (roots.length > 1 && !this.options.split)
    const content = contentOf(tree, hasWrapper ? wrapper : '')
    const bound = sizeBound(content)

    let part = this.#parts.at(-1) ?? newPart()
    const size = this.options.split ? part.bound + bound : part.size + budgets.size.used
    const fits = !budgetsOf(part.holds.length + 1, part.content.length + content.length, size).some(isExceeded)
    if (this.options.split && part.holds.length > 0 && (!fits || isAlone || part.isClosed)) {
      this.#parts.push((part = newPart()))
      this.#bundle.nextArchive()
    }

    const before = this.#judgement.diagnostics.length
    let candidate = this.#bundle.admit({
      skill,
      label: relativePath(folder, skill.document.source.file),
      tree: () => tree,
      fingerprint: () => digestOf(tree),
    })
    const { report } = candidate
    if (report.installsAs === null && report.outcome === 'imports') {
      this.#judgement.leftOut.push({ path: tree.root, isFolder: true, reason: 'it is a copy of another Skill here' })
      return candidate
    }
    if (tooDeep && hasWrapper) {
      const message = `This Skill has a file under ${SKILL_LIMITS.depth.limit} folders. Its own folder in a bundle would be one more than Open-Science takes. Package it alone, or split the bundle (--split).`
      candidate = refuse(candidate, this.#findings.add(overBudget, report.file, message))
    }
    const unsafe = content.find(([name]) => unsafePathCause(name))?.[0]
    if (unsafe !== undefined && !this.#judgement.diagnostics.slice(before).some(isError)) {
      const message = `In the archive, ${quotePath(unsafe)} ${unsafePathCause(unsafe)}. Rename it.`
      candidate = refuse(candidate, this.#findings.add(unsafePath, report.file, message))
    }
    if (!fits && !this.options.split && roots.length > 1) this.#pastBudget.add(candidate)

    listTree(tree, folder, this.#judgement)
    this.#bundle.spend(spend(SKILL_LIMITS.depth, budgets.depth.used + (hasWrapper ? 1 : 0)))
    if (this.#forApp) this.#bundle.spend(githubRequests(tree))
    this.#folders.add(wrapper)
    part.holds.push(wrapper)
    for (const entry of content) part.content.push(entry)
    part.size += budgets.size.used
    part.bound += bound
    part.isClosed = isAlone
    part.hasWrappers = hasWrapper
    return candidate
  }

  async #checkPart({ holds, content, size, hasWrappers }: Part, fileName: string): Promise<Budget[]> {
    const { folder, context } = this.sources
    const budgets = holds.length > 1 ? budgetsOf(holds.length, content.length, size) : []
    if (holds.length > 1 && !this.#judgement.diagnostics.some(isError) && !budgets.some(isExceeded))
      budgets.push(await archiveSize(content, BUNDLE_LIMITS.archiveSize, this.options))
    const [reason] = budgets.filter(isExceeded).map((budget) => {
      const message = `${budget.label}: ${formatAmount(budget.unit, budget.used)}, where Open-Science takes ${formatLimit(budget)}. ${SPLIT_ADVICE}`
      return this.#findings.add(overBudget, folder, message)
    })
    if (reason !== undefined) {
      const isLost = (candidate: Candidate): boolean => this.#pastBudget.size === 0 || this.#pastBudget.has(candidate)
      this.#judgement.candidates = this.#judgement.candidates.map((c) => (isLost(c) ? refuse(c, reason) : c))
    }
    const layout = { path: folder, fileName, depths: holds.map(() => (hasWrappers ? 1 : 0)), size }
    return [...budgets, ...checkHostShapes(layout, context.targets, this.#findings)]
  }
}
