import type { Span } from '../core/diagnostic'
import type { Code } from './markdown-code'

/** A Markdown table whose rows start with flags. */
export interface OptionTable {
  /** `row` is where the flag's row starts. */
  flags: (Span & { text: string; row: number })[]
  /** What may say whose options these are, the nearest first: the text since the last heading, then each heading above. */
  introductions: string[]
  /** The heading above it and the text since then. */
  section: Span
}

const FLAG_ROW = /^[ \t]*\|[ \t]*[`*]*--?[A-Za-z](?:[^|\r\n\\]|\\.)*/gm
const FLAG = /(?<=^[\s|`*]*|[,/][\s`*]*|`\s+`)--?[A-Za-z][\w-]*(?=$|[\s`*,=/])/g
/** The row of an option that is gone. */
const WITHDRAWN =
  /\|[\s*_(]*(?:removed|deprecated|renamed|replaced|no longer|not (?:yet )?(?:supported|implemented))\b/i
/** The head of a table that starts with what is not to be written. */
const HEAD_OF_FORMER = /^[ \t]*\|[ \t*]*(?:old|former|previous|before|removed|deprecated|wrong|instead of)\b/i
const HEADING = /^(#{1,6}) .*/gm

export function optionTablesIn(text: string, blocks: () => Code[]): OptionTable[] {
  const isProse = (offset: number): boolean => !blocks().some(({ start, end }) => start <= offset && offset < end)
  const rows = [...text.matchAll(FLAG_ROW)].filter(({ index }) => isProse(index))
  if (rows.length === 0) return []
  const headings = [...text.matchAll(HEADING)].filter(({ index }) => isProse(index))

  const tables: OptionTable[] = []
  let previousRow = 0
  let isOfFormer = false
  for (const { index, 0: cell } of rows) {
    const isSameTable = tables.length > 0 && !/\n(?![ \t]*\|)/.test(text.slice(previousRow, index + cell.length))
    if (!isSameTable) {
      tables.push(tableAt(text, index, headings))
      isOfFormer = HEAD_OF_FORMER.test(headOf(text, index))
    }
    previousRow = index
    if (isOfFormer || WITHDRAWN.test(lineFrom(text, index))) continue
    for (const { index: at, 0: flag } of cell.matchAll(FLAG))
      tables.at(-1)?.flags.push({ text: flag, row: index, start: index + at, end: index + at + flag.length })
  }
  return tables
}

const lineFrom = (text: string, start: number): string => /.*/.exec(text.slice(start))?.[0] ?? ''

/** The first line of the table that has a row at `row`. */
function headOf(text: string, row: number): string {
  let head = row
  while (head > 1) {
    const above = text.lastIndexOf('\n', head - 2) + 1
    if (!/^[ \t]*\|/.test(lineFrom(text, above))) break
    head = above
  }
  return lineFrom(text, head)
}

function tableAt(text: string, offset: number, headings: RegExpExecArray[]): OptionTable {
  const above: RegExpExecArray[] = []
  for (const heading of headings.filter(({ index }) => index < offset).reverse()) {
    if ((heading[1]?.length ?? 0) < (above.at(-1)?.[1]?.length ?? Infinity)) above.push(heading)
  }
  const section = { start: above[0]?.index ?? 0, end: offset }
  return { flags: [], section, introductions: [text.slice(section.start, offset), ...above.map(([line]) => line)] }
}
