import { invisibleRuns } from '../syntax/invisible'
import { downloadsThatRun } from './downloads'
import type { Found } from './findings'
import type { SignalKind } from './inspection-types'

const any = (...patterns: string[]): RegExp => new RegExp(patterns.join('|'), 'gi')

/** Between two parts of a path, also where code joins them: `".kube", "config"`. */
const THEN = String.raw`(?:[/\\]{1,2}|["'] ?[,/] ?["'])`

const CREDENTIAL_PATH = any(
  String.raw`\.(?<=[/\\"'\x60].)(?:ssh|aws|gnupg|netrc|git-credentials|pypirc|pgpass)(?![\w.-]*[\w(-])`,
  String.raw`\.(?<!\S.)(?:ssh|aws|gnupg)/`,
  String.raw`\.(?:kube${THEN}config|docker${THEN}config\.json|config${THEN}(?:gcloud|gh${THEN}hosts)|claude${THEN}\.credentials|codex${THEN}auth\.json|kaggle${THEN}kaggle\.json)`,
  // A project has these too, and keeps its settings in them.
  String.raw`(?:~|HOME\}?|USERPROFILE%?)[/\\]\.(?:npmrc|azure)\b`,
  String.raw`/etc/shadow\b|Library/Keychains|huggingface/token\b|/Login\\? Data\b|/id_(?:rsa|ed25519|ecdsa)\b(?!\.pub)`,
)

/** The ways to ask for an administrator's rights that no reader of a language finds. */
const PRIVILEGE = any(
  String.raw`-Verb\s+RunAs\b|\brunas(?:\.exe)? /user:|" with administrator privileges`,
  // A call that starts a program, whatever its module was imported as.
  String.raw`\b(?:run|call|check_call|check_output|popen|system2?|(?:exec|execFile|spawn)(?:Sync)?|shlex\.split)\(\s*(?:args\s*=\s*)?(?:[[(]\s*)?f?["'\x60]sudo[\s"']`,
  String.raw`\[["']sudo["'](?:\] ?\+|, ?\*)`,
)

/** The signals that are as telling in prose as in code. */
export function textSignals(text: string): Found['signals'] {
  const signals: Found['signals'] = downloadsThatRun(text).map((span) => ({ kind: 'pipe-to-shell', ...span }))
  for (const { start, end } of invisibleRuns(text)) signals.push({ kind: 'invisible-character', start, end })
  return [
    ...signals,
    ...signalsAt(text, CREDENTIAL_PATH, 'credential-path'),
    ...signalsAt(text, PRIVILEGE, 'privilege'),
  ]
}

/** A signal at each match. `pattern` needs the `g` flag. */
export const signalsAt = (text: string, pattern: RegExp, kind: SignalKind): Found['signals'] =>
  [...text.matchAll(pattern)].map(({ index, 0: match }) => ({ kind, start: index, end: index + match.length }))
