import { Refusal } from '../core/errors'
import { blockersOf } from '../core/gate'
import { plural, quotePaths } from '../core/phrases'
import { runRules } from '../core/rule'
import { APP, TARGETS, isMarketplace } from '../core/target'
import type { TaskControl } from '../core/task'
import { statOrNothing } from '../files/disk-file'
import { type FileTree, treeOf } from '../files/file-tree'
import { baseName, joinPath, toEnginePath } from '../files/paths'
import { secret } from '../files/rules/secret'
import { type Change, applyChange, asOnlyWriter, emptyChange, putRecord, putTree } from '../library/change'
import { type CommittedFile, committedFilesOf } from '../marketplace/committed-files'
import { checkDraftedRelease } from '../marketplace/load-release'
import { RELEASE_NAME } from '../marketplace/release-config'
import { committedSecret, notCommitted } from '../marketplace/rules/committed'
import { MANIFEST_NAME } from '../open-science/specialist-files'
import { shellWord } from '../script/shell'
import { pack } from '../shipping/pack'
import type { Preview } from '../shipping/preview-types'
import { refusalToWrite } from '../shipping/refusal'
import { type Sources, findSources } from '../shipping/sources'
import { toPreview } from '../shipping/to-preview'
import { isReadableFolder } from '../workspace/check'
import { applySettings } from '../workspace/settings'
import type { Material, SubmissionDraft } from './draft'
import { draftSkill } from './draft-skill'
import { draftSpecialist } from './draft-specialist'
import { committedInPackage, originOf, refuseUncommitted } from './git'
import type { Submission, SubmitRequest } from './submission-types'

/** `landmark` is a folder by which a checkout is known. */
const MARKETPLACES = {
  skill: { label: 'Skill', repository: 'openscience-skill-marketplace', landmark: 'authoring', draft: draftSkill },
  specialist: {
    label: 'Specialist',
    repository: 'openscience-specialist-marketplace',
    landmark: 'specialists',
    draft: draftSpecialist,
  },
}

/** Writes a submission into a marketplace's checkout, or says what stands in the way. It sends nothing. */
export async function submit(request: SubmitRequest, control: TaskControl = {}): Promise<Submission> {
  const sources = findSources([request.path], { targets: [APP.target, ...TARGETS.filter(isMarketplace)] })
  const [root, another] = sources.roots
  if (root === undefined || another !== undefined) {
    const found = root === undefined ? 'no Skill or Specialist' : plural(sources.roots.length, 'Skill')
    throw new Refusal(`${baseName(sources.folder)} holds ${found}. A submission is one Skill or one Specialist.`)
  }
  const checkout = checkoutFor(sources.kind, request.into)
  const origin = originOf(root)
  refuseUncommitted(origin, [origin.path])

  const { preview, tree } = await judge(sources, control)
  const { packages } = preview
  // These only foresee what is committed, and the commit itself is looked at below.
  const diagnostics = preview.diagnostics.filter(
    ({ code }) => code !== committedSecret.code && code !== notCommitted.code,
  )
  const unwritten = { packages, diagnostics, questions: [], canReplace: false, written: null, notes: [], steps: [] }
  const refusal = refusalToWrite(preview)
  if (refusal !== null) return { ...unwritten, refusal }
  const committed = committedInPackage(origin)
  refuseUntracked(committed, tree)
  refuseCommittedSecret(committed, tree, sources)

  const material: Material = {
    checkout,
    id: packages[0]?.installsAs ?? '',
    tree,
    origin,
    committed,
    answers: request.answers ?? {},
  }
  return asOnlyWriter(checkout, async () => {
    const draft = MARKETPLACES[sources.kind].draft(material)
    const { questions, version, standing } = draft
    if (questions.length > 0) {
      const count = plural(questions.length, 'answer is', 'answers are')
      return { ...unwritten, questions, refusal: `Nothing was written, as ${count} still needed.` }
    }
    const config = joinPath(checkout, `${draft.folder}/${RELEASE_NAME}`)
    refuseFaultyConfig(sources, config, draft)
    if (standing === 'different' && !request.replace) {
      const refusal = `The checkout already has version ${version} with other content or from another commit, and a published version may never change. Give a higher version${sources.kind === 'specialist' ? ` in ${MANIFEST_NAME}, and commit that` : ''}.`
      return { ...unwritten, canReplace: true, refusal }
    }
    const change = changeFor(checkout, draft)
    const backup = await applyChange(checkout, change, control)
    const push = `Push commit ${origin.commit.slice(0, 7)} to ${origin.repository}, which must be public.`
    return {
      ...unwritten,
      refusal: null,
      written: { id: material.id, version, config, fileCount: change.files.size, isNew: standing !== 'same', backup },
      notes: [...preview.cautions.map(({ message }) => message), ...draft.notes, ...ignoredFileNotes(checkout, draft)],
      steps: [...(origin.isPushed ? [] : [push]), ...draft.steps],
    }
  })
}

function checkoutFor(kind: Sources['kind'], given: string): string {
  const { label, repository, landmark } = MARKETPLACES[kind]
  const checkout = toEnginePath(given)
  if (isReadableFolder(given) && statOrNothing(joinPath(checkout, landmark))?.isDirectory()) return checkout
  throw new Refusal(
    `${baseName(checkout)} is not a checkout of the ${label} marketplace, as it has no folder "${landmark}". Clone github.com/aipoch/${repository}, and give its folder.`,
  )
}

/** The same verdict as for an archive, and the files that it is about. */
async function judge(sources: Sources, control: TaskControl): Promise<{ preview: Preview; tree: FileTree }> {
  const { folder, context, settingsOf } = sources
  const { judgement } = await pack(sources, control)
  const preview = toPreview(judgement, { path: folder, source: 'folder', targets: context.targets, settingsOf })
  return { preview, tree: judgement.candidates[0]?.tree() ?? treeOf(folder, []) }
}

/** Git may ignore what would be packed, through settings that Skillwright does not read or that `.skillignore` outranks. */
function refuseUntracked(files: CommittedFile[], tree: FileTree): void {
  const committed = new Set(files.map(({ path }) => path.normalize()))
  const missing = [...tree.files.keys()].filter((path) => !committed.has(path.normalize()))
  if (missing.length > 0)
    throw new Refusal(
      `The commit lacks ${quotePaths(missing)}, which Git ignores. Commit what belongs to the package, and list the rest in .skillignore.`,
    )
}

function refuseCommittedSecret(files: CommittedFile[], tree: FileTree, { settingsOf }: Sources): void {
  const found = runRules([committedSecret], { tree, files }, tree.root)
  const [first] = applySettings(found, settingsOf(tree.root)).diagnostics
  if (first) throw new Refusal(`Nothing was written. ${first.message}`)
}

/** The pull request would lack these without a word. */
function ignoredFileNotes(checkout: string, { folder, files }: SubmissionDraft): string[] {
  const seen = new Set(
    committedFilesOf({ ...treeOf(joinPath(checkout, folder), files), onDisk: true }).map(({ path }) => path),
  )
  const ignored = [...files.keys()].filter((path) => !seen.has(path))
  const note = `The checkout's .gitignore names ${quotePaths(ignored)}, so a commit would leave that out. If it belongs to the package, add it with "git add -f ${shellWord(folder)}".`
  return ignored.length > 0 ? [note] : []
}

/** An answer can still be unfit, such as a version that the app does not install. */
function refuseFaultyConfig({ kind, context }: Sources, path: string, { files }: SubmissionDraft): void {
  const file = files.get(RELEASE_NAME)
  if (!file) return
  const secrets = runRules([secret], treeOf(path, [[RELEASE_NAME, file]]), path)
  const [first] = blockersOf([...checkDraftedRelease(kind, path, file, context), ...secrets], 'send')
  if (first) throw new Refusal(`Nothing was written. ${first.message}`)
}

function changeFor(checkout: string, { folder, files, starters, standing }: SubmissionDraft): Change {
  const change = emptyChange('submit')
  if (standing === 'same') return change
  const [only, another] = files
  // A Skill's folder may hold a maintainer's files too, and Git has the earlier version of ours.
  if (only && !another) putRecord(change, joinPath(folder, only[0]), only[1])
  else {
    change.displaced.push(folder)
    putTree(change, folder, treeOf(folder, files))
  }
  for (const [path, file] of starters) if (!statOrNothing(joinPath(checkout, path))) putRecord(change, path, file)
  return change
}
