import skillSchema from '../../../schemas/skill-release.schema.json'
import schema from '../../../schemas/specialist-release.schema.json'
import { Refusal } from '../core/errors'
import { quote, quotePaths } from '../core/phrases'
import { compareVersions, isSemanticVersion } from '../core/version'
import { statOrNothing } from '../files/disk-file'
import { type FileTree, haveSameContent, treeOf } from '../files/file-tree'
import { FolderReader } from '../files/folder-reader'
import { nearestLicences, recognizeLicence } from '../files/licence'
import { isWanted } from '../files/litter'
import { joinPath, parentOf, relativePath } from '../files/paths'
import { selectFiles } from '../files/select-files'
import { MemoryFile, type TreeFile } from '../files/tree-file'
import { valueAt } from '../json/json-file'
import { listingTextOf, oneLine } from '../marketplace/listing-text'
import { ORDINARY_LICENCES } from '../marketplace/policy'
import { PACKAGE_FOLDER, RELEASE_NAME, type SpecialistRelease } from '../marketplace/release-config'
import { suggestName } from '../open-science/skill-name'
import { MANIFEST_NAME, PROFILE_NAME, SKILLS_FOLDER, textOf } from '../open-science/specialist-files'
import { type Specialist, listedIn, readSpecialist } from '../specialist/specialist'
import { type Material, type SubmissionDraft, jsonFile, listIn, lowVersionProblem, readEarlier, textIn } from './draft'
import { Form } from './form'
import { type Origin, refuseUncommitted, webAddressOf } from './git'
import type { AnswerKey, Answers, Question } from './submission-types'

const { source: SOURCE, marketplace: LISTING, skills: SKILLS } = schema.properties
const PUBLISHER = LISTING.properties.publisher.properties

export function draftSpecialist({ checkout, id, tree, origin, answers }: Material): SubmissionDraft {
  const specialist = readSpecialist(tree)
  refuseStrayDescription(specialist, answers)
  const home = `specialists/${id}`
  const last = lastVersionIn(joinPath(checkout, `${home}/versions`))
  const earlier = last && readEarlier(checkout, `${home}/versions/${last}/${RELEASE_NAME}`)
  const whose = whoseQuestion(id, origin, earlier, answers)
  const lastPackage = last && readSpecialist(filesIn(joinPath(checkout, `${home}/versions/${last}/${PACKAGE_FOLDER}`)))
  const copied = lastPackage ? fromPackage(lastPackage) : {}
  const { licence, doubt } = licenceOf(origin, earlier)
  const form = new Form(
    { ...fromRepository(origin), ...fromPackage(specialist), version: specialist.version ?? undefined },
    withoutCopies(answersIn(earlier), copied),
    { license: licence },
    answers,
  )
  const prompt = 'The version to publish'
  const version = form.take('version', prompt, skillSchema.properties.version)
  if (version) form.askAgain('version', prompt, lowVersionProblem(version, last))
  const config = configOf(form, specialist, origin, earlier, lastPackage ? lastPackage.bundled : [])
  const files = filesOf(specialist, version, config)
  const folder = `${home}/versions/${version}`
  const present = filesIn(joinPath(checkout, folder))
  const readme = `${home}/README.md`
  const { name, url } = config.marketplace.publisher
  const isGuessed = !last && !(answers.publisherId ?? answers.publisherName ?? answers.publisherUrl)
  return {
    questions: whose ? [whose] : form.questions,
    version,
    folder,
    files,
    standing:
      present.files.size === 0 ? 'nothing' : haveSameContent(treeOf(folder, files), present) ? 'same' : 'different',
    starters: new Map([[readme, readmeOf(config, version)]]),
    notes: [
      answers.license === undefined && doubt,
      isGuessed &&
        `The publisher is "${name}" at ${url}. Skillwright took that from the owner of the repository, so check that it is right.`,
      version !== specialist.version &&
        `The copy has version ${version}, and your own ${MANIFEST_NAME} still says ${specialist.version}.`,
    ].filter((note) => note !== false),
    steps: [
      `In ${readme}, say what is new in version ${version}.`,
      'In the checkout, run "npm ci", "npm run format", "npm test" and "npm run validate".',
      `Run "npm run build:release -- --specialist-id ${id} --version ${version}". The pull request needs the SHA-256 of that archive.`,
      `Commit ${home} on a branch, and open a pull request.`,
    ],
  }
}

function refuseStrayDescription({ bundled }: Specialist, answers: Answers): void {
  const described = Object.keys(answers).flatMap((key) => /^description:(.*)/s.exec(key)?.[1] ?? [])
  const stray = described.find((id) => !bundled.some(({ name }) => name === id))
  if (stray !== undefined)
    throw new Refusal(
      `A description was given for ${quote(stray)}, but this Specialist includes no Skill of that name.`,
    )
}

/** Otherwise a namesake would be written as someone else's next version, under their name and licence. */
function whoseQuestion(id: string, origin: Origin, earlier: unknown, { publisherId }: Answers): Question | undefined {
  const { repository } = origin
  const other = textIn(earlier, 'source', 'repository') ?? repository
  const publisher = textIn(earlier, 'marketplace', 'publisher', 'id')
  const ownerOf = (address: string): string => parentOf(webAddressOf(address) ?? address).toLowerCase()
  if (publisher === undefined || publisherId === publisher || ownerOf(other) === ownerOf(repository)) return undefined
  return {
    key: 'publisherId',
    prompt: "The publisher's id",
    suggestion: publisherId ?? fromRepository(origin).publisherId,
    problem: `The marketplace already has a Specialist with the id "${id}", from ${quote(other, 200)}. Give yours another id in ${MANIFEST_NAME}. If that one is yours and its repository has moved, give ${quote(publisher)} as the publisher's id.`,
  }
}

/** Whatever the checkout's ignore files say, since the copy was written whole. */
const filesIn = (folder: string): FileTree =>
  statOrNothing(folder)?.isDirectory() ? selectFiles(folder, { isEssential: isWanted }) : treeOf(folder, [])

/** A switch of branch can leave the folder of a version behind, with none of its files. */
const lastVersionIn = (folder: string): string | undefined =>
  new FolderReader()
    .listOrNothing(folder)
    .map(({ name }) => name)
    .filter((name) => isSemanticVersion(name) && statOrNothing(joinPath(folder, `${name}/${RELEASE_NAME}`)))
    .sort(compareVersions)
    .at(-1)

/** The last version's licence is kept, since the author may have stated it. A file that says otherwise gets a note. */
function licenceOf(origin: Origin, earlier: unknown): { licence: string | undefined; doubt: string | false } {
  const texts = nearestLicences(joinPath(origin.top, origin.path), new FolderReader())
  const paths = texts.map(({ path }) => relativePath(origin.top, path))
  refuseUncommitted(origin, paths)
  const [text, another] = texts
  const recognized = text && !another ? recognizeLicence(text) : undefined
  const licence = textIn(earlier, 'source', 'license') ?? recognized
  const differs =
    !!text &&
    !another &&
    !(recognized && licence?.includes(recognized)) &&
    ORDINARY_LICENCES.includes(recognized ?? licence ?? '')
  const reads = recognized ? `is the text of ${recognized}` : 'is not the text of that licence'
  const doubt = `The licence is given as ${quote(licence ?? '')}, as in the last version, but ${quotePaths(paths)} ${reads}. If the licence has changed, correct it in ${RELEASE_NAME}.`
  return { licence, doubt: differs && doubt }
}

function fromRepository({ repository }: Origin): Answers {
  const { origin, pathname } = new URL(repository)
  const [, owner = ''] = pathname.split('/')
  return {
    publisherId: suggestName(owner),
    publisherName: owner,
    publisherUrl: `${origin}/${owner}`,
  }
}

function fromPackage({ profile, name, bundled }: Specialist): Answers {
  const about = bundled.map((folder) => [
    `description:${folder.name}`,
    listingTextOf(folder.name, folder.skill?.document).about,
  ])
  return {
    displayName: oneLine(textOf(profile, 'display_name') ?? name),
    summary: oneLine(textOf(profile, 'description')),
    ...(Object.fromEntries(about) as Answers),
  }
}

function answersIn(config: unknown): Answers {
  const about = listIn(config, 'skills').map((skill) => [
    `description:${textIn(skill, 'id')}`,
    textIn(skill, 'description'),
  ])
  const publisher = valueAt(config, ['marketplace', 'publisher'])
  return {
    displayName: textIn(config, 'marketplace', 'display_name'),
    summary: textIn(config, 'marketplace', 'summary'),
    publisherId: textIn(publisher, 'id'),
    publisherName: textIn(publisher, 'name'),
    publisherUrl: textIn(publisher, 'url'),
    ...(Object.fromEntries(about) as Answers),
  }
}

/** A text that the last version merely copied from its package follows the package when that changes. */
const withoutCopies = (answers: Answers, copied: Answers): Answers =>
  Object.fromEntries(Object.entries(answers).filter(([key, text]) => text !== copied[key as AnswerKey]))

function configOf(
  form: Form,
  specialist: Specialist,
  { repository, commit }: Origin,
  earlier: unknown,
  lastSkills: Specialist['bundled'],
): SpecialistRelease {
  const entryOf = (list: string, id: string): unknown => listIn(earlier, list).find((each) => textIn(each, 'id') === id)
  function ownTitleOf(id: string): string | undefined {
    const title = textIn(entryOf('skills', id), 'display_name')
    const copied = listingTextOf(id, lastSkills.find(({ name }) => name === id)?.skill?.document).title
    return title === copied ? undefined : title
  }
  const selected = [...listedIn(specialist, 'connector_ids').keys()]
  const optional = listIn(earlier, 'connectors').flatMap((each) =>
    valueAt(each, ['default_selected']) === false ? (textIn(each, 'id') ?? []) : [],
  )
  return {
    source: {
      repository,
      commit,
      license: form.take('license', 'The licence, such as MIT', SOURCE.properties.license),
    },
    marketplace: {
      display_name: form.take('displayName', "The Specialist's title", LISTING.properties.display_name),
      summary: form.take('summary', "The Specialist's summary", LISTING.properties.summary),
      publisher: {
        id: form.take('publisherId', "The publisher's id", PUBLISHER.id),
        name: form.take('publisherName', "The publisher's name", PUBLISHER.name),
        url: form.take('publisherUrl', "The publisher's web page", PUBLISHER.url),
      },
    },
    skills: specialist.bundled.map(({ name: id, skill }) => ({
      id,
      name: id,
      display_name: ownTitleOf(id) ?? listingTextOf(id, skill?.document).title,
      description: form.take(`description:${id}`, `The description of ${id}`, SKILLS.items.properties.description),
      path: `${SKILLS_FOLDER}/${id}`,
    })),
    connectors: [...new Set([...selected, ...optional])].map((id) => ({
      id,
      required: selected.includes(id) && valueAt(entryOf('connectors', id), ['required']) === true,
      default_selected: selected.includes(id),
    })),
  }
}

/** The two JSON files keep their values, and are laid out as the marketplace demands. */
function filesOf(
  { tree, manifest, profile }: Specialist,
  version: string,
  config: SpecialistRelease,
): Map<string, TreeFile> {
  const packaged = new Map(tree.files)
    .set(MANIFEST_NAME, jsonFile({ ...(manifest?.document.value as object), version }))
    .set(PROFILE_NAME, jsonFile(profile?.document.value))
  const files = new Map([...packaged].map(([path, file]) => [`${PACKAGE_FOLDER}/${path}`, file]))
  return files.set(RELEASE_NAME, jsonFile(config))
}

function readmeOf({ marketplace: { display_name, summary } }: SpecialistRelease, version: string): TreeFile {
  return new MemoryFile(
    `# ${oneLine(display_name)}\n\n${oneLine(summary)}\n\n## Versions\n\n- \`${version}\`: the first release.\n`,
  )
}
