import type { Related, Span } from '../core/diagnostic'
import { memoize } from '../core/lazy'
import type { SourceText } from '../core/source-text'
import type { FileTree } from '../files/file-tree'
import { baseName } from '../files/paths'
import { type Argument, readArguments } from '../script/arguments'
import type { Command } from '../script/command'
import { type DocumentCode, codeOf } from '../script/document-code'
import { type PythonRun, type Setting, scriptToCheck } from '../script/invocations'
import { isPython } from '../script/python'
import { isShownAsWrong } from './shown-as-wrong'
import { markdownOf, textsOf } from './skill-texts'
import type { SkillSubject } from './subject'

/** One of a Skill's Markdown files, with the code in it. */
export interface Instructions extends Setting {
  code: DocumentCode
}

/** A command in a Skill's text that runs one of its scripts, and may not fit it. */
export interface ScriptUse {
  source: SourceText
  run: PythonRun
  script: string
  command: Command
  arguments: Argument[]
}

/** A record of changes speaks of how the scripts used to be. */
const HISTORY = /(?:^|\/)(?:change(?:log|s)|history)\.\w+$/i

export const instructionsOf = memoize(({ tree, verdict }: SkillSubject): Instructions[] => {
  const names = [baseName(tree.root), verdict.name ?? '']
  return markdownOf(tree).flatMap(({ path, file, source }) =>
    HISTORY.test(path) ? [] : { tree, path, names, source, code: codeOf(file) },
  )
})

export const pythonFilesOf = memoize((tree: FileTree): string[] =>
  [...tree.files].flatMap(([path, { size }]) => (size > 0 && isPython(path) ? path : [])),
)

export const scriptUsesOf = memoize((subject: SkillSubject): ScriptUse[] =>
  (pythonFilesOf(subject.tree).length === 0 ? [] : instructionsOf(subject)).flatMap((instructions) =>
    instructions.code.runs().flatMap((run) => {
      const found = scriptToCheck(instructions, run)
      if (!found || isShownAsWrong(instructions.source.text, run, instructions.code.blockAt(run.start)?.start))
        return []
      const reading = readArguments(found.command, run.words, run.isFragment)
      return { source: instructions.source, run, arguments: reading.arguments, ...found }
    }),
  ),
)

/** A place in a script, to show beside a fault in the text. */
export function declaredAt(tree: FileTree, script: string, span: Span, message: string): Related[] {
  const source = textsOf(tree).find(({ path }) => path === script)?.source
  return source ? [{ file: source.file, range: source.range(span), message }] : []
}
