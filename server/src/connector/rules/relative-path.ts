import { parentOf } from '../../files/paths'
import { describePaths, rebased } from '../relative-paths'
import { commandOf } from '../secrets/in-template'
import type { Template } from '../template'
import { type ConnectorRule, LOCAL, atValue, exampleOf } from './subject'

export const relativePath: ConnectorRule = {
  code: 'connector/relative-path',
  severity: 'info',
  summary: 'A command or argument is a relative path',
  why: "A test starts the program in the template's folder, so it finds the file. Open-Science gets only the template, and may start the program in any folder. A program that is on the PATH, or that npx or uvx fetches, works for everyone.",
  example: exampleOf({ ...LOCAL, command: 'python', args: ['./server.py'] }, LOCAL),
  *check({ value, isValid, document }) {
    if (!isValid) return
    const { template, paths } = rebased(value as Template, parentOf(document.source.file), undefined)
    const [written, whole] = [commandOf(value), commandOf(template).command.words]
    const place = written.paths[written.command.words.findIndex(({ text, index }) => text !== whole[index]?.text)]
    if (!place) return
    yield {
      at: atValue(document, place),
      message: `The server is started with ${describePaths(paths)}. A test starts in the template's folder, but Open-Science may start elsewhere. For use there, write the whole path, or name a program on the PATH.`,
    }
  },
}
