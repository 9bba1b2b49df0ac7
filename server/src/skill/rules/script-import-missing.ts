import type { Fix, Span } from '../../core/diagnostic'
import { nearest } from '../../core/nearest'
import type { Finding } from '../../core/rule'
import { type FileTree, foldersOf } from '../../files/file-tree'
import { baseName, isWithin, parentOf } from '../../files/paths'
import { skillSaying } from '../../files/rules/examples'
import { type Code, isPythonCode, isShellCode, pythonIn, pythonWithin } from '../../script/markdown-code'
import { PythonModule, isPython } from '../../script/python'
import { type ImportedName, type PythonImport, importsOf } from '../../script/python-imports'
import { type TopLevelNames, topLevelNamesOf } from '../../script/python-names'
import { readablePython } from '../../script/read-command'
import { hasLeftSkill, isOutput, isPlaceholder, lineAround, textBefore } from '../path-intent'
import { type Instructions, declaredAt, instructionsOf, pythonFilesOf } from '../script-uses'
import type { SkillRule } from '../subject'
import { listSome } from '../wrong-word'

const importing = (name: string): ReturnType<typeof skillSaying> =>
  skillSaying(`\`\`\`python\nfrom scripts.audit import ${name}\n\`\`\``, {
    'scripts/audit.py': 'def find_gaps(table):\n    pass\n',
  })

export const scriptImportMissing: SkillRule = {
  code: 'script/import-missing',
  severity: 'warning',
  summary: "An example imports a module or a name that the Skill's scripts do not have",
  why: "The agent copies the example, and it stops with an ImportError. An import is checked when it starts from `scripts`, as `from scripts.audit import find_gaps` does, or from another folder of the Skill that has an `__init__.py`. Common names such as `src` and `utils` may be another project's, and are left out. Python that a command is given with `-c` or in a here-document counts too. A module that makes names as it runs, or takes them through `import *`, is not checked.",
  example: { bad: importing('find_gap'), good: importing('find_gaps') },
  *check(subject) {
    const folders = new Set(pythonFilesOf(subject.tree).flatMap((path) => /^\w+(?=\/)/.exec(path) ?? []))
    // Any project may have a `src` or a `tests` of its own, so other folders count only as far as they are packages.
    const roots = [...foldersOf(subject.tree)].filter(
      (folder) =>
        folder === 'scripts' ||
        (folders.has(folder) &&
          subject.tree.files.has(`${folder}/__init__.py`) &&
          !/^(?:src|tests?|lib|app|utils)$/.test(folder)),
    )
    if (roots.length === 0) return
    const mayImport = new RegExp(String.raw`\b(?:from|import) +(?:${roots.join('|')})\b`, 'g')
    for (const instructions of instructionsOf(subject)) {
      for (const code of instructions.code.codeWith(mayImport).flatMap((code) => programsIn(instructions, code))) {
        for (const found of importsOf(new PythonModule(pythonIn(code)))) {
          if (roots.includes(found.root) && !found.isGuarded) yield* judge(instructions, code, found)
        }
      }
    }
  },
}

function programsIn({ tree, source }: Instructions, code: Code): Code[] {
  if (code.language === '' || isPythonCode(code)) return [code]
  return (isShellCode(code) ? pythonWithin(code) : []).filter(({ start }) => {
    const before = textBefore(source.text, start)
    return !hasLeftSkill(before, baseName(tree.root)) && !/\bclone\b|PYTHONPATH/.test(before)
  })
}

function* judge(instructions: Instructions, code: Code, found: PythonImport): Generator<Finding> {
  const { tree, source } = instructions
  const inText = ({ start, end }: Span): Span => ({ start: code.start + start, end: code.start + end })
  const changeTo = (span: Span, text: string, safety: Fix['safety']): Fix => ({
    title: `Change to ${text}`,
    safety,
    edits: [source.replace(inText(span), text)],
  })
  const path = found.module.replaceAll('.', '/')
  if (isPlaceholder(`${path}.py`) || /[<{]/.test(code.text.charAt(found.end))) return

  if (!isModule(tree, path)) {
    if (isWrittenFirst(source.text, `${path}.py`)) return
    const { meant, isSure } = moduleMeant(tree, path, found.names ?? [])
    const dotted = meant?.slice(0, -'.py'.length).replaceAll('/', '.')
    const remedy = dotted
      ? `Did you mean ${dotted}?`
      : `Add ${baseName(path)}.py to its ${parentOf(path)} folder, or change the example.`
    yield {
      at: source.at(inText(found)),
      subject: found.module,
      message: `This Skill has no module ${found.module}, so this import will fail. ${remedy}`,
      fixes: dotted ? [changeTo(found, dotted, isSure ? 'unsafe' : 'manual')] : [],
    }
    return
  }
  const script = [`${path}/__init__.py`, `${path}.py`].find((file) => tree.files.has(file))
  const known = script === undefined ? undefined : namesIn(tree, script)
  if (script !== undefined && !known?.isComplete) return
  for (const imported of found.names ?? []) {
    const { name } = imported
    if (name === '*' || /^\.|^__\w+__$/.test(name) || known?.names.has(name) || isModule(tree, `${path}/${name}`))
      continue
    const defined = [...(known?.names ?? [])].filter(
      ([other, { kind }]) => !other.startsWith('_') && (kind === 'function' || kind === 'class'),
    )
    const names = defined.map(([other]) => other)
    const slip = nearest(name, known?.names.keys() ?? [])
    const [shown, place] = defined.find(([other]) => other === slip) ?? defined[0] ?? []
    const advice = slip
      ? `Did you mean ${slip}?`
      : names.length > 0
        ? `It defines ${listSome(names)}.`
        : 'Add it, or change the example.'
    yield {
      at: source.at(inText(imported)),
      subject: `${found.module} ${name}`,
      message: `${script ?? `${path}/`} has no ${name}, so this import will fail. ${advice}`,
      // The example goes on to use the name, so the author has more to change.
      fixes: slip ? [changeTo(imported, slip, 'manual')] : [],
      related: script !== undefined && place ? declaredAt(tree, script, place, `${shown} is defined here.`) : undefined,
    }
  }
}

/** Whether the text tells the agent to write the file, where it first names it. */
function isWrittenFirst(text: string, file: string): boolean {
  const start = text.indexOf(file)
  return start >= 0 && isOutput(file, lineAround(text, { start, end: start + file.length }))
}

/** Compiled modules count, and so does a file that is there but left out, which has a rule of its own. */
const isModule = (tree: FileTree, path: string): boolean =>
  foldersOf(tree).has(path) ||
  [...tree.files.keys(), ...tree.omitted.map((omission) => omission.path)].some(
    (file) => file.startsWith(path) && /^(?:\.py[xcd]?|(?:\..+)?\.so)?$/.test(file.slice(path.length)),
  ) ||
  tree.faults.some((fault) => isWithin(fault.path, `${path}.py`))

function namesIn(tree: FileTree, script: string): TopLevelNames | undefined {
  const module = readablePython(tree.files.get(script))
  return module && topLevelNamesOf(module)
}

/** The module that has all the names, or else one with nearly that name. */
function moduleMeant(tree: FileTree, path: string, names: ImportedName[]): { meant?: string; isSure: boolean } {
  const modules = pythonFilesOf(tree).filter(
    (file) => isPython(file) && /^[\w/]+\.py$/.test(file) && baseName(file) !== '__init__.py',
  )
  const hasNames = (file: string): boolean =>
    names.every(
      ({ name }) =>
        readablePython(tree.files.get(file))?.text.includes(name) &&
        (namesIn(tree, file)?.names.get(name)?.kind ?? 'import') !== 'import',
    )
  const [holder, another] = names.length > 0 ? modules.filter(hasNames) : []
  if (holder !== undefined) return { meant: holder, isSure: another === undefined }
  const beside = modules.filter((file) => parentOf(file) === parentOf(path))
  const slip = nearest(
    baseName(path),
    beside.map((file) => baseName(file).slice(0, -'.py'.length)),
  )
  return { meant: beside.find((file) => baseName(file) === `${slip}.py`), isSure: false }
}
