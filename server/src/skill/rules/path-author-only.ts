import type { Fix, Span } from '../../core/diagnostic'
import { quote } from '../../core/phrases'
import type { SourceText } from '../../core/source-text'
import type { FileTree } from '../../files/file-tree'
import { skillSaying } from '../../files/rules/examples'
import { isDocumentName } from '../../open-science/skill-document'
import { type AuthorPath, authorPathsIn } from '../author-paths'
import { brokenMentions } from '../broken-mentions'
import { isAboutSkills } from '../path-evidence'
import { lineAround } from '../path-intent'
import { type SkillText, isForPeople, textsOf } from '../skill-texts'
import { type SkillRule, type SkillSubject } from '../subject'

const SCRIPT = { 'scripts/audit.py': 'print(1)' }

export const pathAuthorOnly: SkillRule = {
  code: 'path/author-only',
  severity: 'warning',
  summary: 'A path works only for the author',
  why: "A Skill is installed on another machine, in a folder of the host's choosing. A path through your home folder, from one of your drives, or through the `skills/` folder of your repository, leads nowhere there. Name the Skill's own files from its folder. These are not checked: a README, Markdown beside `SKILL.md` that no file names, a step for installing the Skill or deleting a copy, a path that starts from a variable, and an obvious example such as `/home/user`. In Markdown, a home folder that leads to no Skill's file may be an example, and gets only a hint.",
  example: {
    bad: skillSaying('Run `python /Users/maria/work/audit/scripts/audit.py`.', SCRIPT),
    good: skillSaying('Run `python scripts/audit.py`.', SCRIPT),
  },
  *check(subject) {
    const { tree, folderName, verdict } = subject
    const names = [folderName, verdict.name].filter((name) => name !== null)
    for (const text of textsOf(tree)) {
      if (text.kind === 'data' || isForPeople(text.path)) continue
      const paths = authorPathsIn(tree, text.source.text, names)
      for (const path of paths.length > 0 && isUnnamedNote(tree, text) ? [] : paths) {
        if (!isFault(subject, text, path)) continue
        yield {
          at: text.source.at(path.span),
          subject: path.packed ?? text.source.slice(path.span),
          severity: mayBeAnExample(text, path) ? 'info' : undefined,
          message: `${PROBLEMS[path.through]} ${remedyOf(text, path)}`,
          fixes: text.kind === 'markdown' ? fixesOf(text.source, path) : [],
        }
      }
    }
  },
}

/** Markdown beside `SKILL.md` that nothing sends the agent to, such as the report of a review. */
const isUnnamedNote = (tree: FileTree, { path, kind }: SkillText): boolean =>
  kind === 'markdown' &&
  /^[\w.-]+$/.test(path) &&
  !isDocumentName(path) &&
  !textsOf(tree).some(
    (other) => other.path !== path && other.source.text.includes(path.slice(path.lastIndexOf('_') + 1)),
  )

function isFault(
  { tree, hosts }: SkillSubject,
  { kind, source }: SkillText,
  { span, through, packed }: AuthorPath,
): boolean {
  const { before } = lineAround(source.text, span)
  if (kind === 'script') return through !== 'skills-folder' && !/(?:^|\s)(?:#|\/\/)/.test(before)
  if (/^\s*# /.test(before)) return false
  if (packed !== undefined && isAboutInstalling(source, span, packed)) return false
  const written = source.slice(span).replace(/^\.\//, '')
  if (packed === undefined && isAboutSkills(source)) return false
  // A host reads `.claude/skills/NAME` and the like where it lies, so that path holds for everyone who has the project.
  const [projectFolder] = /^\.\w+\/skills\/[^/]+/.exec(written) ?? []
  if (projectFolder && tree.root.endsWith(`/${projectFolder}`) && !hosts.some(({ judgedByModel }) => judgedByModel))
    return false
  return !brokenMentions(tree, 'outside').some(
    (link) => link.source.file === source.file && link.span.start < span.end && span.start < link.span.end,
  )
}

const DELETES = /\b(?:rm|rmdir|Remove-Item) [^`;&|]*$|\b(?:delete|remove)(?: (?:any|the|your|old|stale)){0,3} `$/i

/** Whether the path is where the text has the user put the Skill or delete a copy of it, or is for an alias in their own shell. */
function isAboutInstalling(source: SourceText, span: Span, packed: string): boolean {
  const { before, after } = lineAround(source.text, span)
  const isDestination = /^[\s>$]*(?:cp|mv|ln|rsync) /.test(before) && /^["']?\s*$/.test(after)
  return (
    isDestination ||
    /^[\s>$]*(?:mkdir|alias) /.test(before) ||
    DELETES.test(before) ||
    before.includes(`\`${packed}\``) ||
    (packed === '' && source.text.includes(`mkdir -p ${source.slice(span)}`))
  )
}

/** A text may show a home folder as a sample of output or of a path, unless it leads to a Skill's file. */
const mayBeAnExample = ({ kind, source }: SkillText, { span, packed }: AuthorPath): boolean =>
  kind === 'markdown' && packed === undefined && !/[/\\]skills[/\\]/.test(source.slice(span))

const PROBLEMS: Record<AuthorPath['through'], string> = {
  home: "This path goes through one person's home folder, so it will fail for everyone else.",
  drive: 'This path starts from a drive of one computer, so it will fail on every other.',
  'skills-folder':
    'This path works only while the Skill is in that "skills" folder, so it will fail once the Skill is installed.',
}

function remedyOf({ kind }: SkillText, { packed }: AuthorPath): string {
  if (packed === undefined) return 'Put the file in the Skill, or let the user say where it is.'
  if (packed === '') return "Tell the agent to work in the Skill's folder, without saying where that is."
  return kind === 'script' ? `Find ${quote(packed)} from the script's own location.` : `Write ${packed}.`
}

function fixesOf(source: SourceText, { span, packed }: AuthorPath): Fix[] {
  if (!packed || !isSafeToShorten(source, span)) return []
  const path = /[/\\]$/.test(source.slice(span)) ? `${packed}/` : packed
  return [{ title: `Change to ${path}`, safety: 'unsafe', edits: [source.replace(span, path)] }]
}

function isSafeToShorten(source: SourceText, span: Span): boolean {
  const { before } = lineAround(source.text, span)
  // In `Path.home() / "…"` and its like, the start of the path would have to go too.
  const isJoined =
    /(?:^\s+|[+/,] ?|joinpath\()["']$/.test(before) && !/^(?:[~$%]|\w:|\/(?:Users|home))/.test(source.slice(span))
  return !isJoined && !/\b(?:del|delete|remove|rmtree|unlink)\b/i.test(before)
}
