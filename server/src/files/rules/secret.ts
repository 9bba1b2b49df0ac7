import { wholeFile } from '../../core/diagnostic'
import type { Rule } from '../../core/rule'
import { findSecrets } from '../../core/secrets'
import { type FileTree, sourceOf } from '../file-tree'
import type { TreeFile } from '../tree-file'
import { skillWith } from './examples'

export const secret: Rule<FileTree> = {
  code: 'files/secret',
  severity: 'warning',
  blocksWriting: true,
  summary: 'A packed file holds a private key or an API token',
  why: 'Whoever gets the package gets the secret. The scan knows private keys and the tokens of AWS, GitHub, GitLab, Anthropic, OpenAI, Stripe, Slack, Google, Hugging Face, npm and PyPI. It passes over binary files, a key header with no body, and documented example tokens.',
  example: {
    bad: skillWith(undefined, { 'scripts/run.py': { before: 'TOKEN = "hf_', repeat: 'a7', times: 17, after: '"' } }),
    good: skillWith(undefined, { 'scripts/run.py': 'TOKEN = os.environ["HF_TOKEN"]' }),
  },
  *check(tree) {
    for (const [path, file] of tree.files) {
      const found = secretsOf(file)
      const source = found.length > 0 ? sourceOf(tree, path) : undefined
      if (!source) continue
      const placed = findSecrets(source.text)
      const message = (kind: string): string =>
        `${path} holds ${kind}, so Skillwright will not package it. Remove it, and revoke it if the file was ever shared.`
      for (const span of placed) yield { at: source.at(span), subject: span.kind, message: message(span.kind) }
      // These lie past the part of the file that is read as text.
      for (const { kind } of found.slice(placed.length))
        yield { at: wholeFile(source.file), subject: kind, message: message(kind) }
    }
  },
}

/** A file that cannot be read has a rule of its own. */
function secretsOf(file: TreeFile): { kind: string }[] {
  try {
    return file.secrets()
  } catch {
    return []
  }
}
