import type { Span } from '../core/diagnostic'

const DOWNLOADER = String.raw`(?:(?:curl|wget)(?:\.exe)?|iwr|irm|Invoke-WebRequest|Invoke-RestMethod|DownloadString)\b`
const SHELL = String.raw`(?:(?:ba|z|da|k|fi|t?c)?sh\b|"?\$\{?SHELL\b\}?"?)`
const INTERPRETER = String.raw`(?:python[\d.]*|perl|ruby|node|php|Rscript|pwsh|powershell)`
const BIN = String.raw`(?:/(?:usr/(?:local/)?)?bin/)?`
/** What may stand before a program, as in `sudo -u root env A=b`. */
const PREFIXES = String.raw`(?:(?:${BIN}(?:sudo|doas|env)|-[ug][ \t]+\w+|-[\w-]+|\w+=[^\s|]*)[ \t]+){0,12}${BIN}`

/** From a downloader to the end of its line or its inline code. Two cells of a table are no command. */
const DOWNLOAD = new RegExp(
  String.raw`\b${DOWNLOADER}(?!(?<=\|[ \t]\w+)[ \t]\|)(?:[ \t]|(?<=String)\()[^\r\n\x60]*(?:(?:(?<=\\)\r?\n|(?<=\|)\r?\n(?![ \t]*\|))[^\r\n\x60]*)*`,
  'gi',
)

/** An interpreter runs its input unless it is given a program, as in `python -m json.tool`. */
const RUNS_INPUT = [
  String.raw`${SHELL}(?! -c|[ \t]+[\w./]+\.sh|[-|]|\.\w)`,
  String.raw`iex\b|Invoke-Expression|R[ \t]+--(?:no-save|vanilla|slave)`,
  String.raw`${INTERPRETER}(?=[ \t]+-(?:\s|$)|[ \t]*(?:[\r\n"');#]|$))`,
].join('|')
const PIPES_INTO_INTERPRETER = new RegExp(String.raw`(?<!\|)\|&?\s*(?:\\\s+)?${PREFIXES}(?:${RUNS_INPUT})`, 'i')

/** A download that is the argument of what runs it. */
const RUNS_DOWNLOAD = new RegExp(
  [
    String.raw`(?:(?<!\w)(?:${SHELL}|eval|source|${INTERPRETER})|(?<!\S)\.)[ \t]+(?:(?:-\w+|<)[ \t]+)?(?:["']?[<$]\(|"\x60)\s*${DOWNLOADER}`,
    String.raw`\b(?:iex|Invoke-Expression)\b[^\r\n]{0,80}\b${DOWNLOADER}`,
    String.raw`\b(?:exec|eval)\s*\((?:[\s(]|await\b){0,40}(?:(?:requests|httpx)\.get|(?:\w+\.){0,2}urlopen|fetch)\s*\(`,
    String.raw`\bsource(?:_url)?\s*\(\s*(?:(?:file|url)\s*=\s*)?(?:url\s*\(\s*)?["']https?://`,
  ].join('|'),
  'gi',
)

/** A command that starts a file. The group is the file's name. */
const STARTS_FILE = new RegExp(
  String.raw`(?:&&|;|\n)[ \t]*(?:\\\s+|\$ )?${PREFIXES}(?:(?:${SHELL}|${INTERPRETER})[ \t]+(?:[\w.~$/-]{0,200}/)?|[.~]?/(?:[\w./-]{0,200}/)?)([\w.-]{1,100})`,
  'g',
)
/** How far below its download a file's start still counts as "at once". */
const NEARBY = 200

/** The downloads that are run as they arrive, or by one of the next commands. */
export function downloadsThatRun(text: string): Span[] {
  const spans = [...text.matchAll(RUNS_DOWNLOAD)].map(({ index, 0: match }) => ({
    start: index,
    end: index + match.length,
  }))
  for (const { index: start, 0: command } of text.matchAll(DOWNLOAD)) {
    const run = PIPES_INTO_INTERPRETER.exec(command) ?? startOfSaved(text.slice(start, start + command.length + NEARBY))
    if (run) spans.push({ start, end: start + run.index + run[0].length })
  }
  return spans
}

/** The command that starts a file which the download at the start of `commands` names. */
function startOfSaved(commands: string): RegExpExecArray | undefined {
  const [download = ''] = commands.split(/&&|;|(?<![\\\r])\r?\n/, 1)
  const names = new Set(download.match(/(?<=[\s/>"'=])\w[\w.-]*(?=[\s"'?]|$)/g))
  const [sameBlock = ''] = commands.split('`', 1)
  // A line that only continues the download starts nothing.
  return [...sameBlock.matchAll(STARTS_FILE)].find(
    ({ index, 1: name = '' }) => index >= download.length && names.has(name),
  )
}
