import type { Span } from '../core/diagnostic'

/** The span marks the name. */
export interface Requirement extends Span {
  name: string
  /** The extras, versions and conditions after the name, without any comment. */
  rest: string
}

const REQUIREMENT = /^([ \t]*)([A-Za-z0-9][\w.-]*)[ \t]*((?:[[(<>=!~;@](?:[^\r\n#]|(?<=\S)#(?=\w+=))*)?)(?:#.*)?$/gm

export const isRequirementsFile = (path: string): boolean => /(?:^|\/)requirements(?:[-_.][\w.-]+)?\.txt$/.test(path)

/** The packages that a `requirements.txt` names. Options, paths and addresses are passed over. */
export const requirementsIn = (text: string): Requirement[] =>
  [...text.matchAll(REQUIREMENT)].map(({ index, 1: indent = '', 2: name = '', 3: rest = '' }) => {
    const start = index + indent.length
    return { name, rest: rest.trim(), start, end: start + name.length }
  })
