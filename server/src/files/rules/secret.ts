import { wholeFile } from '../../core/diagnostic'
import { type Finding, type Rule } from '../../core/rule'
import { findSecrets } from '../../core/secrets'
import { type FileTree, sourceOf } from '../file-tree'
import { joinPath } from '../paths'
import { MAX_CHECKED_BYTES, type TreeFile } from '../tree-file'
import { skillWith } from './examples'

export const secret: Rule<FileTree> = {
  code: 'files/secret',
  severity: 'warning',
  blocksWriting: true,
  summary: 'A packed file holds a private key or an API token',
  why: "Whoever gets the package gets the secret. The scan knows private keys and the tokens of AWS, GitHub, GitLab, Anthropic, OpenAI, OpenRouter, Groq, Perplexity, Tavily, Stripe, Slack, Google, Hugging Face, npm and PyPI. It reads every file, in any encoding, but does not unpack a compressed one. It does not report the first line of a private key on its own, or an example token from a provider's manual.",
  example: {
    bad: skillWith(undefined, { 'scripts/run.py': { before: 'TOKEN = "hf_', repeat: 'a7', times: 17, after: '"' } }),
    good: skillWith(undefined, { 'scripts/run.py': 'TOKEN = os.environ["HF_TOKEN"]' }),
  },
  check: (tree) => secretsIn(tree, 'Skillwright will not package, install or import it'),
}

/** The same rule, for the files of an archive that go into no package. */
export const secretLeftBehind: Rule<FileTree> = {
  ...secret,
  check: (tree) => secretsIn(tree, 'the archive should not be shared, although this file is never installed'),
}

function* secretsIn(tree: FileTree, consequence: string): Generator<Finding> {
  for (const [path, file] of tree.files) {
    const report = (holder: string, kind: string, at = wholeFile(joinPath(tree.root, path))): Finding => ({
      at,
      subject: kind,
      message: `${holder} holds ${kind}, so ${consequence}. Remove it, and revoke it if the file was ever shared.`,
    })
    for (const { kind } of findSecrets(path)) yield report(`The name of ${path}`, kind)
    const found = secretsOf(file)
    const source = found.length > 0 ? sourceOf(tree, path) : undefined
    if (!source) continue
    // A file with zero bytes has no lines to point at, and neither has what lies beyond the part read as text.
    const placed = source.text.includes('\0') ? [] : findSecrets(source.text)
    for (const span of placed) yield report(path, span.kind, source.at(span))
    for (const { kind } of found.slice(placed.length)) yield report(path, kind)
  }
}

/** A file that is too large or cannot be read has a rule of its own. */
function secretsOf(file: TreeFile): { kind: string }[] {
  try {
    return file.size > MAX_CHECKED_BYTES ? [] : file.secrets()
  } catch {
    return []
  }
}
