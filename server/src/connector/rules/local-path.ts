import { pathLabel, valueAt } from '../../json/json-file'
import { programOf } from '../command-text'
import { type ConnectorRule, LOCAL, atValue, exampleOf } from './subject'

const LOCAL_PATH = /^([/~]|[A-Za-z]:[\\/]|\\\\)/
/** Such as the `/c` of `cmd /c`. */
const WINDOWS_SWITCH = /^\/[A-Za-z](:\w+)?$/

export const localPath: ConnectorRule = {
  code: 'connector/local-path',
  severity: 'warning',
  summary: 'A command or argument is a path on one computer',
  why: 'A template is made to be shared, and the path will be wrong elsewhere. A program that is on the PATH, or that npx or uvx fetches, works for everyone.',
  example: exampleOf({ ...LOCAL, command: '/opt/lab/lab-notes-server' }, LOCAL),
  *check({ value, document }) {
    const args = valueAt(value, ['args'])
    for (const path of [['command'], ...(Array.isArray(args) ? args.map((_, index) => ['args', index]) : [])]) {
      const text = valueAt(value, path)
      if (typeof text !== 'string' || !LOCAL_PATH.test(text)) continue
      if (WINDOWS_SWITCH.test(text) && programOf(String(valueAt(value, ['command']))) === 'cmd') continue
      const remedy = path.length === 1 ? 'Name a program on the PATH instead.' : 'Each user will have to change it.'
      yield {
        at: atValue(document, path),
        subject: pathLabel(path),
        message: `This is a local path, which may not exist on another computer. ${remedy}`,
      }
    }
  },
}
