import type { Fix, Span } from '../../core/diagnostic'
import type { SourceText } from '../../core/source-text'
import type { Host } from '../../core/target'
import { statOrNothing } from '../../files/disk-file'
import type { FileTree } from '../../files/file-tree'
import { joinPath, parentOf } from '../../files/paths'
import { skillSaying } from '../../files/rules/examples'
import { codeBlocksOf } from '../../script/markdown-code'
import { bodyStartOf } from '../mentions'
import { lookUp } from '../path-lookup'
import { isForPeople, markdownOf } from '../skill-texts'
import { type SkillRule, concernOf } from '../subject'

const SKILL_FOLDER = '${CLAUDE_SKILL_DIR}'
const PLUGIN_FOLDER = '${CLAUDE_PLUGIN_ROOT}'
const FOLDER_VARIABLE = /(\$?\{baseDir\}|\$\{CLAUDE_(?:SKILL_DIR|PLUGIN_ROOT)\})\/([\w./-]{0,300}\w)/g
/** The prompt files of VS Code ask the user for these. Its settings files have them too. */
const INPUT_VARIABLE = /\$\{input:[^{}\r\n]{1,200}\}/g
const SCRIPT = { 'scripts/audit.py': 'print(1)' }

interface Use {
  variable: string
  span: Span
  /** What to replace so that the path starts from the Skill's folder, where it leads to a file of the Skill. */
  prefix?: Span
}

export const variableUnfilled: SkillRule = {
  code: 'skill/variable-unfilled',
  severity: 'warning',
  summary: "The text relies on another host's variable",
  why: 'Each host fills in variables of its own. Any other variable reaches the agent as it is written, and a command that uses it fails. A variable is reported once in each file, and only where it leads to a real file, so you can still write about one.',
  example: {
    bad: skillSaying('Run `python {baseDir}/scripts/audit.py`.', SCRIPT),
    good: skillSaying('Run `python ${CLAUDE_SKILL_DIR}/scripts/audit.py`.', SCRIPT),
  },
  *check({ tree, hosts, documentPath }) {
    for (const { path, source } of markdownOf(tree)) {
      if (isForPeople(path)) continue
      const isDocument = path === documentPath
      const uses = [...folderUses(tree, source.text), ...(isDocument ? inputUses(source.text) : [])]
      for (const variable of new Set(uses.map((use) => use.variable))) {
        const reaction = { severity: 'warning', effect: 'will not fill it in' } as const
        const concern = concernOf(hosts, ({ fills }) => !fills?.includes(variable) && reaction)
        const [first, ...others] = uses.filter((use) => use.variable === variable)
        if (!concern || !first) continue
        const prefix = isDocument && allFill(hosts, SKILL_FOLDER) ? `${SKILL_FOLDER}/` : ''
        yield {
          at: source.at(first.span),
          subject: variable,
          hosts: concern.hosts,
          message: `${source.slice(first.span)} is a variable of another host, and ${concern.effect}. ${remedyOf(first, prefix)}`,
          fixes: fixesOf(source, [first, ...others], prefix),
        }
      }
    }
  },
}

const allFill = (hosts: Host[], variable: string): boolean => hosts.every(({ fills }) => fills?.includes(variable))

function* folderUses(tree: FileTree, text: string): Generator<Use> {
  const bodyStart = bodyStartOf(text)
  for (const { index, 0: whole, 1: variable = '', 2: tail = '' } of text.matchAll(FOLDER_VARIABLE)) {
    if (index < bodyStart) continue
    const span = { start: index, end: index + variable.length }
    const isPlugin = variable === PLUGIN_FOLDER
    const own = isPlugin ? /^skills\/[^/]+\/(.+)/.exec(tail)?.[1] : tail
    if (own !== undefined && lookUp(tree, own).status === 'found')
      yield { variable, span, prefix: { start: index, end: index + whole.length - own.length } }
    else if (isPlugin && isInPlugin(tree, tail)) yield { variable, span }
  }
}

/** A plugin keeps its Skills in `skills/NAME/`. */
const isInPlugin = ({ root, onDisk }: FileTree, path: string): boolean =>
  onDisk && statOrNothing(joinPath(parentOf(parentOf(root)), path)) !== undefined

function inputUses(text: string): Use[] {
  const matches = [...text.matchAll(INPUT_VARIABLE)]
  const settings = matches.length > 0 ? codeBlocksOf(text).filter(({ language }) => language.startsWith('json')) : []
  if (settings.some((block) => block.text.includes('${input:'))) return []
  return matches.map(({ index, 0: written }) => ({
    variable: '${input:}',
    span: { start: index, end: index + written.length },
  }))
}

function remedyOf({ variable, prefix }: Use, newPrefix: string): string {
  if (prefix) return newPrefix ? `Write ${SKILL_FOLDER}.` : "Write the path from the Skill's folder."
  return variable === PLUGIN_FOLDER ? 'Copy the file into the Skill.' : 'Tell the agent to ask the user.'
}

function fixesOf(source: SourceText, uses: Use[], newPrefix: string): Fix[] {
  const edits = uses.flatMap(({ prefix }) => (prefix ? source.replace(prefix, newPrefix) : []))
  const title = newPrefix ? `Use ${SKILL_FOLDER} throughout this file` : 'Remove the variable throughout this file'
  return edits.length > 0 ? [{ title, safety: 'unsafe', edits }] : []
}
