import type { Found } from './findings'

/** What every shell has, or every system that has a shell. Nobody has to install these. */
const EVERYDAY = new Set(
  `. : [ [[ alias awk basename bash bc bg break cat cd chmod chown clear cls cmd cmp column comm continue copy cp cut date deactivate
  declare del df diff dir dirname disown do done du echo egrep elif else esac eval except exit expr export false fg fi file find fold
  for from function getopts grep gunzip gzip hash head hostname id if import jobs join kill less let ln local ls man mapfile mkdir mktemp
  more mv nl nproc open paste popd printenv printf ps pushd pwd read readarray readlink readonly realpath return rev rm rmdir
  sed seq set sh shift shopt sleep sort source split start stat tac tail tar tee test then touch tput tr trap true type
  typeset ulimit umask uname uniq unset until wait wc which while whoami xdg-open yes zcat zsh`.split(/\s+/),
)

const RAISES_PRIVILEGE = new Set(['sudo', 'doas', 'su', 'pkexec', 'runas', 'gsudo'])
/** These start the program that follows them. */
const WRAPPERS = new Set(['env', 'time', 'nohup', 'nice', 'exec', 'command', 'xargs', 'timeout', 'sudo', 'doas'])
/** A capitalised word is mostly a line of output or prose in a shell block. These few programs are written so. */
const CAPITALISED = /^(?:R|Rscript|Trinity)$/
const FILE_ENDING = /\.[a-z]+\d?$/i

const INSTALLERS: [command: RegExp, kind: 'python' | 'node' | 'conda'][] = [
  [/^(?:(?:python[\d.]*|py) -m |uv )?pip3? install |^(?:uv|poetry) add /, 'python'],
  [/^(?:npm (?:install|i)|(?:yarn|pnpm|bun) add) /, 'node'],
  [/^(?:conda|mamba|micromamba) (?:install|create) |^pixi add /, 'conda'],
]
const TAKES_VALUE =
  /^(?:-[rceiftn]|--(?:channel|name|requirement|constraint|editable|(?:extra-)?index(?:-url)?|find-links|target|prefix|python|(?:no|only)-binary|registry|group|trusted-host))$/
const PACKAGE = /^((?:@[\w.-]+\/)?[A-Za-z][\w.-]*)(?:\[[\w, -]*\])?([@=<>~!][^/:]*)?$/

/** What one command needs, and whether it asks for more rights. All that is found lies at `start`. */
export function readCommand(words: readonly string[], start: number, end: number, found: Found): void {
  let first = 0
  for (; first < words.length; first++) {
    const word = programNamed(words[first])
    if (RAISES_PRIVILEGE.has(word) && first < words.length - 1) found.signals.push({ kind: 'privilege', start, end })
    const isOption = first > 0 && (/^(?:-|\d|\w+=)/.test(word) || /^-[ug]$/.test(words[first - 1] ?? ''))
    if (!WRAPPERS.has(word) && !isOption) break
  }
  const rest = words.slice(first)
  const name = programNamed(rest[0])
  if (/^(?:ba|z)?sh$/.test(name) && /^-\w*c$/.test(rest[1] ?? '')) readCommandLine(rest[2] ?? '', start, end, found)
  if (isProgram(name)) found.needs.push({ kind: 'program', name, at: start })

  for (const [command, kind] of INSTALLERS) {
    const skipped = command.exec(`${rest.join(' ')} `)?.[0].split(' ').length
    const given = skipped === undefined ? [] : rest.slice(skipped - 1)
    for (const [index, word] of given.entries()) {
      if (TAKES_VALUE.test(given[index - 1] ?? '') || /\.(?:whl|txt|t?gz|zip)$/.test(word)) continue
      const [, name, rest = ''] = PACKAGE.exec(word.replace(/^[\w-]+::/, '')) ?? []
      if (!name || name === 'pip') continue
      if (kind === 'conda') {
        const [, inR] = /^(?:r|bioconductor)-(.+)/.exec(name) ?? []
        found.needs.push({ kind: inR ? 'r' : 'python', name: inR ?? name, at: start, isInstalled: 'maybe' })
      } else {
        const versions = kind === 'python' && /^(?:[<>]=?|[=!~]=)\d[\w<>=!~.*,]*$/.test(rest) ? rest : undefined
        found.needs.push({ kind, name, at: start, isInstalled: true, versions })
      }
    }
  }
}

const programNamed = (word = ''): string => word.replace(/^\/(?:usr\/(?:local\/)?)?s?bin\//, '').replace(/\.exe$/, '')

const isProgram = (name: string): boolean =>
  /^[A-Za-z][\w.+-]*$/.test(name) &&
  !EVERYDAY.has(name) &&
  !RAISES_PRIVILEGE.has(name) &&
  !FILE_ENDING.test(name) &&
  (CAPITALISED.test(name) || !/^[A-Z][a-z]*$|\.$/.test(name))

/** A command line that a script hands to a shell as one string. Only its plain start is read. */
export function readCommandLine(line: string, start: number, end: number, found: Found): void {
  for (const command of line.split(/&&|\|\|?|;/)) readCommand(command.trim().split(/\s+/), start, end, found)
}

/** Those that a system or a host sets for every process. */
const AMBIENT =
  /^(?:HOME|PATH|PWD|OLDPWD|USER|USERNAME|USERPROFILE|LOGNAME|SHELL|TERM|LANG|LC_\w+|TMP|TMPDIR|TEMP|IFS|RANDOM|SECONDS|LINENO|E?UID|PPID|OSTYPE|HOSTNAME|REPLY|OPTARG|OPTIND|FUNCNAME|PIPESTATUS|BASH\w*|ARGUMENTS|CLAUDE_SKILL_DIR|(?:LOCAL)?APPDATA)$/

export const variableNeed = (name: string | undefined, at: number): Found['needs'] =>
  name && !AMBIENT.test(name) ? [{ kind: 'variable', name, at }] : []
