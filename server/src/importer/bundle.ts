import { type Budget, formatLimit, highestUse, spend } from '../core/budget'
import type { CheckContext } from '../core/package'
import { formatCount } from '../core/phrases'
import type { FileTree } from '../files/file-tree'
import { baseName } from '../files/paths'
import { checkSkill } from '../skill/check-skill'
import { firstFreeName, importedName } from '../skill/name'
import { type Skill, appReadsFields } from '../skill/skill'
import { type Findings, quotePath } from './findings'
import { type Candidate, reasonFor, refuse } from './judgement'
import { BUNDLE_LIMITS } from './limits'
import { nameTaken } from './rules/name-taken'
import { previewText } from './rules/preview-text'

export interface Arrival {
  skill: Skill
  /** Where it lies, for a message. */
  label: string
  tree: () => FileTree
  /** The same for two Skills with the same paths and bytes. */
  fingerprint: () => string
  /** Why the archive gets it refused, whatever its own files say. */
  refusal?: string
}

/** The body of a `SKILL.md` as the app reads it, with its secrets masked. */
export function instructionsOf(skill: Skill): string | undefined {
  const { source, bodyStart } = skill.document
  return appReadsFields(skill) ? source.masked.slice(bodyStart).replace(/\r\n?/g, '\n') : undefined
}

/** The Skills of one import, taken in turn: each is judged alone, and then against those before it. */
export class Bundle {
  #budgets: Budget[] = []
  readonly #installed = new Map<string, Pick<Arrival, 'label' | 'fingerprint'>>()
  readonly #namesakes = new Map<string, string[]>()
  #text = 0
  #shownText = 0

  constructor(
    private readonly context: CheckContext,
    private readonly findings: Findings,
  ) {}

  get budgets(): Budget[] {
    return highestUse([...this.#budgets, spend(BUNDLE_LIMITS.previewText, this.#text)])
  }

  spend(...budgets: Budget[]): void {
    this.#budgets = highestUse([...this.#budgets, ...budgets])
  }

  /** The Skills that follow lie in another archive, which the app previews on its own. */
  nextArchive(): void {
    this.#budgets = this.budgets
    this.#text = this.#shownText = 0
  }

  admit(arrival: Arrival): Candidate {
    const { skill, tree, refusal } = arrival
    const check = checkSkill(skill, this.context)
    const [report] = check.packages
    if (!report) throw new Error('A Skill was checked without a verdict.')
    this.findings.include(check.diagnostics)
    this.spend(...Object.values<Budget>(skill.budgets))
    const candidate: Candidate = { report, tree, reason: reasonFor(report, check.diagnostics) }
    if (refusal !== undefined) return refuse({ ...candidate, instructions: this.#show(skill, false) }, refusal)
    candidate.instructions = this.#show(skill, report.installsAs !== null)
    return report.installsAs === null ? candidate : this.#name(candidate, arrival)
  }

  #show(skill: Skill, warns: boolean): string | undefined {
    const size = skill.tree.files.get(skill.documentPath)?.size ?? 0
    const { limit } = BUNDLE_LIMITS.previewText
    this.#text += size
    if (this.#shownText + size <= limit) {
      this.#shownText += size
      return instructionsOf(skill)
    }
    const message = `Open-Science will import this Skill but show none of its text beforehand: its preview has room for ${formatLimit(BUNDLE_LIMITS.previewText)} of SKILL.md files in all, and this one adds ${formatCount(size)} bytes.`
    if (warns) this.findings.addForApp(previewText, skill.document.source.file, message)
    return undefined
  }

  #name(candidate: Candidate, { label, fingerprint }: Arrival): Candidate {
    const { report } = candidate
    const wanted = importedName(report.name ?? '') ?? baseName(report.path)
    const namesakes = this.#namesakes.get(wanted) ?? []
    const original = namesakes.find((name) => this.#installed.get(name)?.fingerprint() === fingerprint())
    if (original !== undefined) {
      const message = `This is an identical copy of ${quotePath(this.#installed.get(original)?.label ?? '')}, so Open-Science will install "${original}" once.`
      const reason = this.findings.addForApp(nameTaken, report.file, message, 'info')
      return { ...candidate, report: { ...report, installsAs: null, outcome: 'imports' }, reason }
    }
    const installsAs = firstFreeName(
      wanted,
      (name) => this.#installed.has(name) || this.context.builtIns.skills.has(name),
    )
    const holder = this.#installed.get(report.installsAs ?? '')
    this.#installed.set(installsAs, { label, fingerprint })
    this.#namesakes.set(wanted, [...namesakes, installsAs])
    if (!holder) return candidate
    const message = `Open-Science will install this Skill as "${installsAs}", since ${quotePath(holder.label)} takes "${report.installsAs}" first. Give each its own name.`
    const reason = this.findings.addForApp(nameTaken, report.file, message)
    return { ...candidate, report: { ...report, installsAs, outcome: 'changed' }, reason }
  }
}
