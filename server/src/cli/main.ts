import { workerData } from 'node:worker_threads'
import { Command, CommanderError } from 'commander'
import { version } from '../../../package.json'
import { Refusal, UsageError, messageOf } from '../core/errors'
import type { ThreadData } from '../workspace/second-thread'
import { endListsAtPaths } from './arguments'
import { addCheckCommands } from './commands/checking'
import { addDeliveryCommands } from './commands/delivery'
import { addEditorCommands } from './commands/editor'
import { addExchangeCommands } from './commands/exchange'
import { addInspectingCommands } from './commands/inspecting'
import { addProbeCommand } from './commands/probing'
import { addNewCommand } from './commands/scaffolding'
import { addShippingCommands } from './commands/shipping'
import { addSubmitCommand } from './commands/submitting'
import { note, reportFailure, watchOutput } from './output'
import { respellPaths } from './typed-paths'

const EXAMPLES = `
Examples:
  skillwright new skill table-audit     Start a Skill
  skillwright check                     Find the faults of every package under this folder
  skillwright check --fix               Apply the fixes that cannot change what you meant
  skillwright package table-audit       Write table-audit.zip
  skillwright preview bundle.zip        See what importing an archive will do

Exit status: 0 no error, 1 an error or a refusal, 2 a mistyped command or a path that cannot be read.`

async function main(): Promise<void> {
  const program = new Command('skillwright')
    .description('Check, fix and package Skills, Specialists and MCP Connector templates.')
    .version(version)
    .addHelpText('after', EXAMPLES)
    .showHelpAfterError('Add --help to see how to use the command.')
    .hook('preAction', (_, command) => respellPaths(command))
    .configureOutput({ outputError: (text) => note(text.trimEnd()) })
    .exitOverride()
  for (const add of [
    addCheckCommands,
    addShippingCommands,
    addInspectingCommands,
    addExchangeCommands,
    addDeliveryCommands,
    addSubmitCommand,
    addProbeCommand,
    addNewCommand,
    addEditorCommands,
  ]) {
    add(program)
  }
  try {
    await program.parseAsync(endListsAtPaths(process.argv.slice(2)), { from: 'user' })
  } catch (error) {
    if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : 2
    else {
      const isExpected = error instanceof UsageError || error instanceof Refusal
      const message = isExpected ? error.message : `The command could not finish: ${messageOf(error)}`
      process.exitCode = error instanceof UsageError ? 2 : 1
      const wantsJson = program.commands.some((command) => command.opts().format === 'json')
      reportFailure(message, wantsJson && process.exitCode === 1)
    }
  }
}

// Another program may load this one in a thread of its own, with other data.
const assignment = (workerData as Partial<ThreadData> | null | undefined)?.skillwrightAssignment
if (assignment) void import('./run-thread').then(({ runThread }) => runThread(assignment))
else {
  watchOutput()
  void main()
}
