import { wholeFile } from '../../core/diagnostic'
import { quotePath } from '../../core/phrases'
import type { Finding } from '../../core/rule'
import { type FileTree, sourceOf, treeOf } from '../../files/file-tree'
import { joinPath, parentOf } from '../../files/paths'
import { SPECIALIST_LIMITS } from '../policy'
import { RELEASE_NAME, SUBMISSION_REFUSED } from '../release-config'
import type { ReleaseRule } from '../release-subject'
import type { OfferedSpecialistRule } from '../subjects'
import { LEAF_KEY, specialistExample, specialistRelease } from './samples'

/** Real private keys and tokens are faults for every host. These are refused even as examples. */
const FORBIDDEN_TEXTS: [what: string, pattern: RegExp][] = [
  ['the first line of a private key', /-{5}BEGIN (?:(?:RSA|EC) )?PRIVATE KEY-{5}/g],
  ['an Ed25519 private key', /\bMC4CAQAwBQYDK2VwBCIE[\w+/]{40}/g],
  ['an AWS access key', /\bAKIA[A-Z\d]{16}\b/g],
  ['the name of an AWS role', /arn:aws:iam::\d{12}:role\//g],
  ['an address on CloudFront', /https:\/\/[^\s"']{1,300}?\.cloudfront\.net\b/g],
  ['an address on Amazon S3', /https:\/\/[^\s"']{1,300}?\.s3(?:\.[^\s"']{1,100}?)?\.amazonaws\.com\b/g],
]

export const forbiddenText: OfferedSpecialistRule = {
  code: 'marketplace/forbidden-text',
  severity: 'error',
  summary: 'A file holds text that the Specialist marketplace takes for a private detail',
  why: "It searches every file for private keys, AWS keys and roles, and https addresses on CloudFront or in an S3 bucket's own host. It makes no exception for an example or for a public data set.",
  example: specialistExample({ 'README.txt': 'The atlas is at https://atlas.s3.amazonaws.com/leaves.csv\n' }),
  check: ({ tree, refusal }) => forbiddenTextIn(tree, refusal),
}

export const forbiddenInRelease: ReleaseRule = {
  code: 'release/forbidden-text',
  severity: 'error',
  summary: 'release.config.json holds text that the Specialist marketplace takes for a private detail',
  why: forbiddenText.why,
  example: {
    bad: specialistRelease({ skills: [{ ...LEAF_KEY, description: 'Reads https://atlas.cloudfront.net/leaves.' }] }),
    good: specialistRelease(),
  },
  check: ({ path, open }) => forbiddenTextIn(treeOf(parentOf(path), [[RELEASE_NAME, open(path)]]), SUBMISSION_REFUSED),
}

function* forbiddenTextIn(tree: FileTree, refusal: string): Generator<Finding> {
  for (const [path, file] of tree.files) {
    const whole = file.size > SPECIALIST_LIMITS.fileSize ? '' : file.read().toString()
    for (const [what, pattern] of FORBIDDEN_TEXTS) {
      if (whole.search(pattern) < 0) continue
      const source = sourceOf(tree, path)
      const places = [...(source?.text.matchAll(pattern) ?? [])].flatMap(
        ({ index, 0: { length } }) => source?.at({ start: index, end: index + length }) ?? [],
      )
      const message = `${quotePath(path)} holds ${what}, so ${refusal}. Remove it, even if it is public or an example.`
      for (const at of places.length > 0 ? places : [wholeFile(joinPath(tree.root, path))]) yield { at, message }
    }
  }
}
