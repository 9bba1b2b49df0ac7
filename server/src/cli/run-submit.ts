import { listOf, plural } from '../core/phrases'
import { parentOf } from '../files/paths'
import type { AnswerKey, Answers, Question, Submission } from '../submission/submission-types'
import { submit } from '../submission/submit'
import { colors, note, print, printJson, printable, showPath } from './output'
import { reportJson } from './reports/json'
import { diagnosticLines } from './reports/text'
import { ask, isInteractive, withProgress } from './terminal'

export interface SubmitOptions extends Omit<Answers, 'version'> {
  into: string
  setVersion?: string
  describe?: Record<string, string>
  force?: boolean
  format: string
}

export async function runSubmit(path: string, options: SubmitOptions): Promise<void> {
  const { into, setVersion, describe = {}, force, format, ...given } = options
  const answers: Answers = { ...given, version: setVersion }
  for (const [skill, text] of Object.entries(describe)) answers[`description:${skill}`] = text
  const attempt = (): Promise<Submission> =>
    withProgress((control) => submit({ path, into, answers, replace: force }, control))
  let submission = await attempt()
  while (submission.questions.length > 0 && isInteractive()) {
    for (const question of submission.questions) answers[question.key] = await answerTo(question)
    submission = await attempt()
  }
  if (format === 'json') printJson(submissionJson(submission))
  else print(...submissionLines(submission))
  process.exitCode = submission.refusal === null ? 0 : 1
}

async function answerTo({ prompt, problem, suggestion, choices }: Question): Promise<string> {
  if (problem) note(`${prompt} is now:\n${suggestion}\n${problem}`)
  if (choices) note(choices.map((choice, index) => `${index + 1}. ${choice}`).join('\n'))
  const offered = problem ? undefined : suggestion
  const typed = (await ask(`${prompt}${offered ? ` [${offered}]` : ''}:`)) ?? ''
  return choices?.[Number(typed) - 1] ?? (typed || (offered ?? ''))
}

function flagFor(key: AnswerKey): string {
  const [, skill] = key.split(':')
  if (skill !== undefined) return `--describe ${skill}=TEXT`
  return key === 'version' ? '--set-version' : `--${key.replace(/[A-Z]/, (letter) => `-${letter.toLowerCase()}`)}`
}

function questionLine({ key, prompt, problem, suggestion, choices }: Question): string {
  const hint = problem ?? (choices ? `It can be ${listOf(choices, 'or')}.` : suggestion && `It could be ${suggestion}.`)
  return `  ${colors.bold(printable(flagFor(key)))}  ${printable(`${prompt}. ${hint ?? ''}`.trimEnd())}`
}

function submissionLines({ diagnostics, refusal, questions, canReplace, written, notes, steps }: Submission): string[] {
  const faults = diagnosticLines(diagnostics.filter(({ severity }) => severity !== 'info'))
  if (!written) {
    const advice = canReplace ? ' If that one is not published yet, add --force to replace it.' : ''
    return [...faults, colors.red(printable(`${refusal}${advice}`)), ...questions.map(questionLine)]
  }
  const { id, version, config, fileCount, isNew, backup } = written
  const place = colors.bold(printable(showPath(fileCount > 1 ? parentOf(config) : config)))
  return [
    ...faults,
    isNew
      ? `${colors.green('Wrote')} ${place} (${id} ${version}, ${plural(fileCount, 'file')})`
      : `${place} is up to date (${id} ${version}).`,
    ...(backup ? [`What it replaced is in ${printable(showPath(backup))}.`] : []),
    ...notes.map((text) => `${colors.yellow('Note:')} ${printable(text)}`),
    'Nothing has been sent. These steps remain:',
    ...steps.map((step, index) => `  ${index + 1}. ${printable(step)}`),
  ]
}

function submissionJson(submission: Submission): object {
  const { refusal, questions, written, notes, steps } = submission
  // A program may show only the error, so it names the causes too.
  const causes = questions.flatMap(({ prompt, problem }) => (problem ? `${prompt} will not do. ${problem}` : []))
  return {
    ...reportJson(submission),
    submission: written && {
      ...written,
      config: showPath(written.config),
      backup: written.backup && showPath(written.backup),
    },
    questions: questions.map((question) => ({ ...question, flag: flagFor(question.key) })),
    notes,
    steps,
    ...(refusal !== null && { error: [refusal, ...causes].join(' ') }),
  }
}
