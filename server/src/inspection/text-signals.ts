import { invisibleRuns } from '../syntax/invisible'
import type { Found } from './findings'

const any = (...patterns: string[]): RegExp => new RegExp(patterns.join('|'), 'gi')

const DOWNLOADER = String.raw`(?:curl|wget|iwr|irm|Invoke-WebRequest|Invoke-RestMethod)\b`
const SAME_COMMAND = String.raw`(?:\\\r?\n|[^\r\n\x60]){0,400}?`
const AS_ROOT = String.raw`(?:sudo\s+(?:-\w+\s+)*)?(?:(?:env\s+)?\w+=\S+\s+)*(?:/(?:usr/)?bin/)?`
/** An interpreter runs its input unless it is given a program, as in `python -m json.tool`. */
const RUNS_INPUT = String.raw`(?:(?:ba|z|da|k)?sh\b(?! -c|[ \t]+[\w./]+\.sh|[-.|])|iex\b|Invoke-Expression|(?:python[\d.]*|perl|ruby|node|php|Rscript)(?=[ \t]+-(?:\s|$)|[ \t]*(?:[\r\n\x60"');#]|$)))`

const PIPE_TO_SHELL = any(
  String.raw`\b${DOWNLOADER}[ \t]${SAME_COMMAND}(?<!\|)\|\s*(?:\\\s+)?${AS_ROOT}${RUNS_INPUT}`,
  String.raw`(?:\b(?:(?:ba|z)?sh|eval|source|python[\d.]*|ruby|perl)|(?<!\S)\.)[ \t]+(?:-\w+[ \t]+)?["']?[<$]\(\s*${DOWNLOADER}`,
  String.raw`\b${DOWNLOADER}${SAME_COMMAND}([\w.-]{1,80}\.(?:sh|py))${SAME_COMMAND}(?:&&|;)\s*(?:\\\s+)?${AS_ROOT}(?:(?:ba|z)?sh |python[\d.]* |\./)[\w./]{0,80}\1`,
  String.raw`\b(?:iex|Invoke-Expression)\b[^\r\n]{0,80}(?:DownloadString|\b${DOWNLOADER})`,
  String.raw`\b(?:exec|eval)\s*\(\s*(?:requests\.get|(?:urllib\.request\.)?urlopen)\s*\(`,
  String.raw`\bsource(?:_url)?\s*\(\s*["']https?://`,
)

const CREDENTIAL_PATH = any(
  String.raw`(?<=[/\\"'\x60])\.(?:ssh|aws|gnupg|azure|netrc|git-credentials|pypirc|pgpass)(?![\w.-]*[\w(-])`,
  String.raw`\.(?:kube[/\\]config|docker[/\\]config\.json|config[/\\](?:gcloud|gh[/\\]hosts)|claude[/\\]\.credentials|codex[/\\]auth\.json)`,
  String.raw`(?:~|HOME\}?)/\.npmrc|/etc/shadow\b|Library/Keychains`,
)

/** PowerShell's way to ask for an administrator's rights. Other shells' ways are found by parsing. */
const RUNS_AS_ADMINISTRATOR = /-Verb\s+RunAs\b/gi

/** The signals that are as telling in prose as in code. */
export function textSignals(text: string): Found['signals'] {
  const signals: Found['signals'] = []
  const patterns = [
    ['pipe-to-shell', PIPE_TO_SHELL],
    ['credential-path', CREDENTIAL_PATH],
    ['privilege', RUNS_AS_ADMINISTRATOR],
  ] as const
  for (const [kind, pattern] of patterns)
    for (const { index, 0: match } of text.matchAll(pattern))
      signals.push({ kind, start: index, end: index + match.length })
  for (const { start, end } of invisibleRuns(text)) signals.push({ kind: 'invisible-character', start, end })
  return signals
}
