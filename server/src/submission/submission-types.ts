// What `submit` takes and reports, as plain JSON.
import type { CheckResult } from '../core/package'

/** `description:<id>` is the description of one bundled Skill. */
export type AnswerKey =
  | 'version'
  | 'category'
  | 'displayName'
  | 'summary'
  | 'license'
  | 'publisherId'
  | 'publisherName'
  | 'publisherUrl'
  | `description:${string}`

export type Answers = Partial<Record<AnswerKey, string>>

export interface SubmitRequest {
  /** One Skill, or one Specialist. */
  path: string
  /** A checkout of the marketplace. */
  into: string
  answers?: Answers
  /** Replace a submission of the same version. */
  replace?: boolean
}

/** Something that Skillwright cannot know, or an answer that the marketplace would refuse. */
export interface Question {
  key: AnswerKey
  prompt: string
  /** Why the text that is at hand will not do. */
  problem?: string
  /** A text to start from. With a `problem`, it is the one that will not do. */
  suggestion?: string
  choices?: string[]
  maxLength?: number
}

export interface Submission extends CheckResult {
  /** Why nothing is written, as sentences. */
  refusal: string | null
  /** Only these stand in the way. */
  questions: Question[]
  /** Only a submission of the same version stands in the way. */
  canReplace: boolean
  written: {
    id: string
    version: string
    /** The `release.config.json`. */
    config: string
    fileCount: number
    /** False where the checkout already held exactly this. */
    isNew: boolean
    backup: string | null
  } | null
  notes: string[]
  /** What remains for the author to do, in order. */
  steps: string[]
}
