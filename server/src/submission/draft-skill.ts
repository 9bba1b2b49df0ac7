import { isDeepStrictEqual } from 'node:util'
import schema from '../../../schemas/skill-release.schema.json'
import { Refusal } from '../core/errors'
import { quote } from '../core/phrases'
import { SourceText } from '../core/source-text'
import { compareVersions, completeVersion, raiseVersion } from '../core/version'
import { statOrNothing } from '../files/disk-file'
import { FolderReader } from '../files/folder-reader'
import { nearestLicences, recognizeLicence } from '../files/licence'
import { joinPath, relativePath } from '../files/paths'
import { skillIn } from '../judging/judge-folder'
import type { CommittedFile } from '../marketplace/committed-files'
import { TOP_OF_REPOSITORY, linkFaults, pathFaults, sizeFaults } from '../marketplace/file-faults'
import { ORDINARY_LICENCES, SKILL_LIMITS, pathProblem } from '../marketplace/policy'
import { RELEASE_NAME, type SkillRelease } from '../marketplace/release-config'
import { SKILL_REFUSED } from '../marketplace/subjects'
import { DOCUMENT_NAME, type SkillDocument, entryFor, fieldOf, readDocument } from '../open-science/skill-document'
import { shellWord } from '../script/shell'
import { declaredLicence } from '../skill/licence-field'
import { type Material, type SubmissionDraft, jsonFile, listIn, lowVersionProblem, readEarlier, textIn } from './draft'
import { Form } from './form'
import { type Origin, committedFiles, refuseUncommitted, textInCommit } from './git'

const SUBMISSIONS = 'authoring/submissions'
/** The releases that the maintainers have registered. */
const REGISTER = 'authoring/production.json'
const FIELDS = schema.properties

export function draftSkill({ checkout, id, tree, origin, committed, answers }: Material): SubmissionDraft {
  const { repository, commit, path } = origin
  refuseUnfitOrigin(origin, committed)
  const folder = folderFor(checkout, id)
  const submitted = readEarlier(checkout, `${folder}/${RELEASE_NAME}`)
  const published = listIn(readEarlier(checkout, REGISTER), 'releases').find((each) => textIn(each, 'id') === id)
  refuseTakenId(id, origin, submitted, published)

  const { document } = skillIn(tree)
  const earlier = submitted ?? published
  const last = textIn(earlier, 'version')
  const declared = completeVersion(
    fieldOf(document, 'version') ?? textIn(entryFor(document, 'metadata')?.value, 'version') ?? '',
  )
  const isHigher = declared !== undefined && compareVersions(declared, last ?? null) > 0
  const form = new Form(
    { version: isHigher ? declared : undefined, displayName: fieldOf(document, 'displayname') },
    {
      version: textIn(earlier, 'source', 'commit') === commit ? last : undefined,
      category: textIn(earlier, 'category'),
      displayName: ownTitleIn(earlier, origin),
    },
    answers,
  )
  const licences = licencesOf(origin, document, earlier)
  const prompt = last === undefined ? 'The version to publish' : `The version to publish after ${last}`
  const config: SkillRelease = {
    schema_version: 1,
    id,
    version: form.take('version', prompt, FIELDS.version, last === undefined ? '1.0.0' : raiseVersion(last, 'patch')),
    category: form.take('category', 'The category to list the Skill under', FIELDS.category),
    ...(form.has('displayName') && {
      display_name: form.take('displayName', "The Skill's title", FIELDS.display_name),
    }),
    source: { repository, commit, path },
    license_files: licences.paths,
  }
  const { version } = config
  const isSame = isDeepStrictEqual(config, submitted)
  if (form.questions.length === 0 && !isSame) {
    const problem = publishedVersionProblem(version, textIn(published, 'version')) ?? lowVersionProblem(version, last)
    form.askAgain('version', prompt, problem)
  }
  return {
    questions: form.questions,
    version,
    folder,
    files: new Map([[RELEASE_NAME, jsonFile(config)]]),
    standing: submitted === undefined ? 'nothing' : isSame ? 'same' : version === last ? 'different' : 'earlier',
    starters: new Map(),
    notes: licences.notes,
    steps: [
      `In the checkout, run "npm ci", and then: npm run intake:skill -- --manifest ${shellWord(`${folder}/${RELEASE_NAME}`)} --source ${shellWord(relativePath(checkout, origin.top) || '.')}`,
      `Commit ${folder} on a branch, and open a pull request. A maintainer then reviews and registers the Skill.`,
    ],
  }
}

function refuseUnfitOrigin({ repository, path }: Origin, files: readonly CommittedFile[]): void {
  if (!new RegExp(FIELDS.source.properties.repository.pattern).test(repository))
    throw new Refusal(`The Skill marketplace takes only repositories on GitHub, and this one is at ${repository}.`)
  // A check can only foresee what is committed, since a file can be added in spite of .gitignore.
  const [fault] = [
    ...(path === '' ? [TOP_OF_REPOSITORY] : []),
    ...linkFaults(files),
    ...pathFaults(files),
    ...sizeFaults(files, SKILL_LIMITS),
  ]
  if (fault) throw new Refusal(`The commit has a fault. ${fault.cause}, so ${SKILL_REFUSED}. ${fault.remedy}`)
}

/** Maintainers file a submission under its provider's name, and a new version belongs in the same place. */
function folderFor(checkout: string, id: string): string {
  const providers = new FolderReader().listOrNothing(joinPath(checkout, SUBMISSIONS))
  const own = `${SUBMISSIONS}/${id}`
  const places = [own, ...providers.map(({ name }) => `${SUBMISSIONS}/${name}/${id}`)]
  return places.find((place) => statOrNothing(joinPath(checkout, `${place}/${RELEASE_NAME}`))) ?? own
}

function refuseTakenId(id: string, { repository, path }: Origin, submitted: unknown, published: unknown): void {
  const other = textIn(published ?? submitted, 'source', 'repository') ?? repository
  if (other.toLowerCase() !== repository.toLowerCase())
    throw new Refusal(
      `The marketplace already has a Skill named "${id}", from ${quote(other, 200)}. Give yours another name.`,
    )
  const fixed = textIn(published, 'source', 'path') ?? path
  if (fixed !== path)
    throw new Refusal(
      `"${id}" was published from the folder ${quote(fixed, 200)}, which may never change. Move the Skill back there.`,
    )
}

const publishedVersionProblem = (version: string, published: string | undefined): string | undefined =>
  published !== undefined && compareVersions(version, published) <= 0
    ? `Version ${published} is published, and can never change. Give a higher version.`
    : undefined

/** A title that the last version merely copied from `SKILL.md` follows that file when it changes. */
function ownTitleIn(earlier: unknown, origin: Origin): string | undefined {
  const title = textIn(earlier, 'display_name')
  const file = `${textIn(earlier, 'source', 'path')}/${DOCUMENT_NAME}`
  const text = textInCommit(origin, textIn(earlier, 'source', 'commit'), file) ?? ''
  return title === fieldOf(readDocument(SourceText.of(file, text)), 'displayname')?.trim() ? undefined : title
}

/** The nearest licence text, the `SKILL.md` that declares a licence, and what the last version listed. */
function licencesOf(origin: Origin, document: SkillDocument, earlier: unknown): { paths: string[]; notes: string[] } {
  const { top, path } = origin
  const texts = nearestLicences(joinPath(top, path), new FolderReader())
  const declared = declaredLicence(document)
  const carried = listIn(earlier, 'license_files').flatMap((file) => (typeof file === 'string' ? file : []))
  const wanted = [...carried, ...texts.map((text) => relativePath(top, text.path))]
  if (declared !== undefined) wanted.push(`${path}/${DOCUMENT_NAME}`)
  const candidates = [...new Set(wanted)].filter((file) => !pathProblem(file))
  refuseUncommitted(origin, candidates)
  const usable = (candidates.length > 0 ? committedFiles(origin, candidates) : []).filter(
    ({ kind, size }) => kind === 'file' && size > 0 && size <= SKILL_LIMITS.licenceSize,
  )
  const paths = candidates.filter((file) => usable.some((each) => each.path === file))
  if (paths.length === 0)
    throw new Refusal(
      "The marketplace needs the Skill's licence, and no licence file is committed. Add LICENSE to the Skill or to its repository, and commit it.",
    )

  const notes = wanted
    .filter((file) => !paths.includes(file))
    .map((file) => `${quote(file, 200)} is not listed as a licence file, since the commit has no usable file there.`)
  const recognized = texts.flatMap((text) => recognizeLicence(text) ?? [])
  if (texts.length === 0)
    notes.push('The repository has no licence file. Reviewers expect the full text, so add one as LICENSE.')
  else if (declared && ORDINARY_LICENCES.includes(declared) && recognized.length > 0 && !recognized.includes(declared))
    notes.push(
      `SKILL.md declares ${declared}, but the licence file reads as ${recognized[0]}. Such a difference has delayed the review of other Skills.`,
    )
  return { paths, notes }
}
