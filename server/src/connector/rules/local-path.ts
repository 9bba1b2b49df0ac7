import { lazy } from '../../core/lazy'
import { quote } from '../../core/phrases'
import { pathLabel } from '../../json/json-file'
import { isContainer, programOf } from '../command-text'
import { maskWords } from '../own-secrets'
import { commandOf } from '../secrets/in-template'
import { type ConnectorRule, LOCAL, atValue, exampleOf } from './subject'

const LOCAL_PATH = /^([/~]|[A-Za-z]:[\\/]|\\\\)/
/** Such as the `/c` of `cmd /c`. */
const WINDOWS_SWITCH = /^\/[A-Za-z](:\w+)?$/

/** A container's other paths mostly lie inside it. */
const MOUNT_FLAG = /^(?:-v|--volume|--env-file)$/
const MOUNTED_SOURCE = /^(?=.*\btype=bind\b).*\b(?:src|source)=(?:[/~]|[A-Za-z]:)/

function remedyFor(isProgram: boolean, mayLieInContainer: boolean): string {
  if (isProgram) return 'Name a program on the PATH instead.'
  return mayLieInContainer ? 'If it lies inside the container, leave it as it is.' : 'Each user will have to change it.'
}

export const localPath: ConnectorRule = {
  code: 'connector/local-path',
  severity: 'warning',
  summary: 'A command or argument is a path on one computer',
  why: 'A template is made to be shared, and the path will be wrong elsewhere. A program that is on the PATH, or that npx or uvx fetches, works for everyone.',
  example: exampleOf({ ...LOCAL, command: '/opt/lab/lab-notes-server' }, LOCAL),
  *check({ value, document }) {
    const { command, paths } = commandOf(value)
    const words = command.words.map(({ text }) => text)
    const program = programOf(words[0] ?? '')
    const shown = lazy(() => maskWords(words))
    for (const [index, path] of paths.entries()) {
      const text = words[index] ?? ''
      const isBound = MOUNTED_SOURCE.test(text)
      if (!(isBound || LOCAL_PATH.test(text)) || (WINDOWS_SWITCH.test(text) && program === 'cmd')) continue
      const mayLieInContainer = isContainer(program) && !isBound && !MOUNT_FLAG.test(words[index - 1] ?? '')
      const remedy = remedyFor(path.length === 1, mayLieInContainer)
      yield {
        at: atValue(document, path),
        subject: pathLabel(path),
        message: `${quote(shown()[index] ?? '')} is a local path, which may not exist on another computer. ${remedy}`,
      }
    }
  },
}
