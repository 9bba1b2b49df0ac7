import { formatCount, listOf, quote } from '../core/phrases'
import { lettersOf } from '../json/meant-key'
import type { AnswerKey, Answers, Question } from './submission-types'

/** The part of a marketplace's schema that one answer must meet. */
interface Field {
  description: string
  maxLength?: number
  pattern?: string
  enum?: string[]
}

/** Hands out the answers that are at hand, and keeps a question for each that is missing or will not do. */
export class Form {
  readonly questions: Question[] = []
  readonly #known: Answers

  /** Later sets of answers outrank earlier ones. */
  constructor(...sets: Answers[]) {
    this.#known = Object.fromEntries(sets.flatMap(Object.entries).filter(([, text]) => text !== undefined))
  }

  has(key: AnswerKey): boolean {
    return this.#known[key] !== undefined
  }

  take(key: AnswerKey, prompt: string, field: Field, suggestion?: string): string {
    const known = this.#known[key]?.trim()
    const text = field.enum?.find((choice) => lettersOf(choice) === lettersOf(known ?? '')) ?? known
    const problem = text === undefined ? undefined : problemWith(text, field)
    if (text !== undefined && !problem) return text
    const { enum: choices, maxLength } = field
    this.questions.push({ key, prompt, problem, suggestion: text ?? suggestion, choices, maxLength })
    return ''
  }

  /** For an answer that has the right form, but will not do in this checkout. */
  askAgain(key: AnswerKey, prompt: string, problem: string | undefined): void {
    if (problem) this.questions.push({ key, prompt, problem, suggestion: this.#known[key] })
  }
}

function problemWith(
  text: string,
  { description, maxLength = Infinity, pattern, enum: choices }: Field,
): string | undefined {
  const { length } = [...text]
  if (length === 0) return 'It may not be blank.'
  if (choices && !choices.includes(text)) return `It must be ${listOf(choices, 'or')}.`
  if (length > maxLength) return `It has ${formatCount(length)} characters. The limit is ${formatCount(maxLength)}.`
  return pattern && !new RegExp(pattern).test(text) ? `${quote(text)} has the wrong form. ${description}` : undefined
}
