import { Refusal } from '../core/errors'
import { SourceText, applyEdits } from '../core/source-text'
import type { FileTree } from '../files/file-tree'
import { joinPath, relativePath, withinAny } from '../files/paths'
import { BYTE_ORDER_MARK, MemoryFile } from '../files/tree-file'
import type { JsonFile } from '../json/json-file'
import { MANIFEST_NAME, SKILLS_FOLDER } from '../open-science/specialist-files'
import { readSpecialist } from '../specialist/specialist'
import { JsonDocument, type JsonPath } from '../syntax/json'
import { setValue } from '../syntax/json-edits'
import { only, ownFiles } from './content'

/** Makes each edit in the text that the one before it left. */
function withValues({ document }: JsonFile, values: readonly [JsonPath, unknown][]): Buffer {
  const { file, byteOrderMark } = document.source
  let { text } = document.source
  for (const [path, value] of values) {
    text = applyEdits(
      text,
      setValue(new JsonDocument(new SourceText(file, { text, byteOrderMark, encoding: 'utf-8' })), path, value),
    )
  }
  return Buffer.from((byteOrderMark ? BYTE_ORDER_MARK : '') + text)
}

/** The Specialist's `manifest.json` with another version. */
export function withVersion(tree: FileTree, version: string): Buffer {
  const { manifest } = readSpecialist(ownFiles(tree))
  if (!manifest?.isValid) throw new Refusal(`${MANIFEST_NAME} must be mended before its version can be raised.`)
  return withValues(manifest, [[['version'], version]])
}

/** Its `specialist.json` with more names at the end of its list of Skills. */
export function withListed(tree: FileTree, names: readonly string[]): Buffer | undefined {
  const specialist = readSpecialist(ownFiles(tree))
  if (names.length === 0 || !specialist.profile?.isValid) return undefined
  return withValues(
    specialist.profile,
    names.map((name) => [['skill_ids', Infinity], name]),
  )
}

/** A Specialist without the folders of these Skills. Whatever else lies in `skills/` stays, to be judged. */
export function withoutSkills(tree: FileTree, names: Iterable<string>): FileTree {
  const isGone = withinAny([...names].map((name) => `${SKILLS_FOLDER}/${name}`))
  return {
    ...only(tree, (path) => !isGone(path)),
    omitted: tree.omitted.filter(({ path }) => !isGone(path)),
    faults: tree.faults.filter(({ path }) => !isGone(path)),
  }
}

/** A Specialist's files, with these Skills laid under `skills/` from wherever they lie. */
export function gather(
  saved: FileTree,
  skills: ReadonlyMap<string, FileTree>,
  rewritten: Record<string, Buffer | undefined>,
): FileTree {
  const rest = withoutSkills(saved, skills.keys())
  const [files, omitted, faults] = [new Map(rest.files), [...rest.omitted], [...rest.faults]]
  const nearlyIgnored = new Map(saved.nearlyIgnored)
  for (const [path, bytes] of Object.entries(rewritten)) if (bytes) files.set(path, new MemoryFile(bytes))
  for (const [name, skill] of skills) {
    const under = (path: string): string => joinPath(`${SKILLS_FOLDER}/${name}`, path)
    for (const [path, file] of skill.files) files.set(under(path), file)
    for (const [path, line] of skill.nearlyIgnored ?? [])
      nearlyIgnored.set(joinPath(saved.root, under(relativePath(skill.root, path))), line)
    omitted.push(
      ...skill.omitted.map((omission) => ({ ...omission, path: under(omission.path), skillFolder: skill.root })),
    )
    faults.push(...skill.faults.map((fault) => ({ ...fault, path: under(fault.path) })))
  }
  const unread = [saved, ...skills.values()].flatMap((tree) => tree.unreadIgnores ?? [])
  const unreadIgnores = [...new Map(unread.map((each) => [each.file, each])).values()]
  return { ...saved, files, omitted, faults, unreadIgnores, nearlyIgnored }
}
