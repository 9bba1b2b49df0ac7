// What the text around a path says of it: that it is a placeholder, a result, or something that a command runs.
import type { Span } from '../core/diagnostic'

const LINE_CONTEXT = 200
const SECTION_CONTEXT = 2000

/** The rest of a path's line. */
export interface Line {
  before: string
  after: string
}

export function lineAround(text: string, { start, end }: Span): Line {
  const earlier = text.slice(Math.max(start - LINE_CONTEXT, 0), start)
  const before = earlier.slice(Math.max(earlier.lastIndexOf('\n'), earlier.lastIndexOf('\r')) + 1)
  return {
    before: before.endsWith('/')
      ? before.replace(/\$\{?\w+\}?\/$|\{baseDir\}\/$|(?<![^\s"'`])[^\s"'`]*skills\/[\w-]+\/$/, '')
      : before,
    after: /^[^\r\n]*/.exec(text.slice(end, end + LINE_CONTEXT))?.[0] ?? '',
  }
}

/** A page or so of text that ends at `offset`, and starts no earlier than `earliest`. */
export const textBefore = (text: string, offset: number, earliest = 0): string =>
  text.slice(Math.max(offset - SECTION_CONTEXT, earliest), offset)

/** The text from the last heading up to `offset`. */
export function sectionBefore(text: string, offset: number): string {
  const before = textBefore(text, offset)
  return before.slice([...before.matchAll(/^#{1,6} /gm)].at(-1)?.index)
}

const PLACEHOLDER =
  /[<>{}*$|]|\.\.\.|…|%\w+%|(?:^|[/_-])(?:path\/to|your|my|some|foo|bar|x{3,}|yyyy\w*|n{3,})(?:[/_.-]|$)|(?:^|\/)(?:(?:file|script)_?)?name\.\w+$/i

export const isPlaceholder = (path: string): boolean => PLACEHOLDER.test(path)

export const hasExtension = (path: string): boolean => /[^/]\.[A-Za-z][A-Za-z0-9]{0,9}$/.test(path)

const OUTPUT_FOLDER = /^(?!references\/).*?(?<![a-z])(?:out|outputs?|results?|logs?|te?mp|cache|build|dist)(?:\/|$)/i
const MAKES = String.raw`(?:sav|writ|wrot|output|export|generat|creat|produc|stor|cach|download|append|logg)\w*`
// "saves the plot to", but not "to generate the plot, see" or "create it with".
const MADE_BEFORE = new RegExp(
  String.raw`(?:\b${MAKES}(?:[^.,;:|]{0,60}\s(?:to|into|as|at|in|under))?:?|\boutputs?(?: \w+)?\**:|创建|新建|(?:保存|写入|输出)[到至]|(?:^|\s)(?:-o|--out[\w-]*|--save[\w-]*|>>?))[\s=*]{0,4}[\x60"']?$`,
  'i',
)
const MADE_AFTER =
  /^[`"'*]{0,3}\s{0,3}(?:\(|[-–—|:]\s|is\s|are\s|will be\s|gets\s)\s{0,3}(?:then |auto-?|automatically )?(?:generated|created|written|produced|saved|output)\b/i
const READS =
  /\b(?:see|read|use|using|follow\w*|from|described|defined|listed|shown|template|format|rules?|style|according)\b/i

export function isOutput(target: string, { before, after }: Line): boolean {
  if (OUTPUT_FOLDER.test(target) || MADE_AFTER.test(after)) return true
  const made = /^\s*>+\s*`?$/.test(before) ? undefined : MADE_BEFORE.exec(before)?.[0]
  if (made === undefined || READS.test(made)) return false
  // Before a reference, "Storage:" or "Report generation:" is its topic.
  return !(target.startsWith('references/') && /^\w+(?:age|ing|ion):/.test(made))
}

const LIST_ITEM = /^\s*(?:[-*+|]|\d+\.)/
/** An order to write, or a statement of what something writes. */
const WRITES = String.raw`(?:^\W*|, )(?:then |also )*(?:write|create|generate|produce)|(?<!that |which )\b(?:write|create|generate|produce)s`
const OPENS_OUTPUTS = new RegExp(
  String.raw`(?:${WRITES})\b(?:[^.:]{0,60}\b(?:files?|folders?|directories)\b[^.:]{0,60})?:\**\s*$`,
  'i',
)

/** Whether the path starts an item of a list that opens with words such as "Write these files:". */
export function isListedAsOutput(text: string, { start }: Span): boolean {
  const lines = textBefore(text, start).split('\n')
  if (!headsAnItem(lines.at(-1) ?? '')) return false
  const opening = lines.findLast((line) => /:\**\s*$/.test(line) || (line.trim() !== '' && !LIST_ITEM.test(line))) ?? ''
  const sentence = opening.split('. ').at(-1) ?? ''
  return OPENS_OUTPUTS.test(sentence) && !READS.test(sentence) && !/\b(?:with|by)\b(?! these files)/i.test(sentence)
}

/** A list or a table of files is how a text says what a Skill holds or writes. */
export const headsAnItem = (before: string): boolean => /^\s*(?:[-*+|]|\d+\.|#+)\s+[*`]{0,3}$/.test(before)

const RUNNER =
  /(?:^|[\s;&|(`!/])(?:python[\d.]*|py|Rscript|bash|sh|zsh|source|node|deno run|bun|tsx|ruby|perl|php|julia|pwsh|powershell|(?:uv|pipx|streamlit|nextflow) run|sbatch|qsub)(?:\.exe)?(?:\s+-[\w=-]{1,30}){0,6}\s+["']?$/
const SOURCED_IN_R = /^\s*source\(["']$/
const COMMAND_START = /(?:^|[;&|]\s)\s*(?:\$\s+)?["']?$/

/** Whether a command runs the path that follows `before`, through an interpreter or by itself. */
export function isRun(before: string, written: string, isShell: boolean): boolean {
  if (RUNNER.test(before) || SOURCED_IN_R.test(before)) return true
  return (
    COMMAND_START.test(before) && (isShell || written.startsWith('./')) && /\.(?:sh|py|R|pl|rb|js|ps1)$/.test(written)
  )
}

export const isCommand = (code: string): boolean => RUNNER.test(/^`+\S+(?: run)?\s+/.exec(code)?.[0] ?? '')

/** After a `cd` to somewhere else, `scripts/` is that place's and not the Skill's. */
export function hasLeftSkill(commandsBefore: string, folderName: string): boolean {
  const destination = [...commandsBefore.matchAll(/(?:^|[\s;&(])(?:cd\s+|setwd\()([^\r\n;&]{1,200})/g)].at(-1)?.[1]
  return destination !== undefined && !destination.includes(folderName) && !/skill|baseDir/i.test(destination)
}

/** Whether the last heading opens a list of what the Skill writes. */
export function isUnderOutputHeading(text: string, offset: number): boolean {
  const heading = /^#.*/.exec(sectionBefore(text, offset))?.[0] ?? ''
  return /\b(?:outputs?|storage|generated)\b/i.test(heading) && !/\binputs?\b/i.test(heading)
}
