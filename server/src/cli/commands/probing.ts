import { type Command, InvalidArgumentError } from 'commander'
import { formatOption } from '../options'
import type { ProbeCommandOptions } from '../run-probe'

const DEFAULT_SECONDS = 20
const MAX_SECONDS = 3600

const DETAILS = `
This runs the template's command, or connects to its URL, so probe only a template that you trust. It calls no tool.
Secrets come from the environment. The header X-Api-Key of the Connector lab-notes is read from LAB_NOTES_X_API_KEY.

Examples:
  skillwright probe connectors/lab-notes.json
  skillwright probe connectors/lab-notes.json --timeout 120 --format json`

function parseSeconds(text: string): number {
  const seconds = Number(text)
  if (seconds > 0 && seconds <= MAX_SECONDS) return seconds
  throw new InvalidArgumentError(`Give a number of seconds, at most ${MAX_SECONDS}.`)
}

export function addProbeCommand(program: Command): void {
  program
    .command('probe')
    .description("Connect to a Connector template's server and list its tools")
    .argument('<template>', 'the template file')
    .option('--timeout <seconds>', 'give up after this long', parseSeconds, DEFAULT_SECONDS)
    .addOption(formatOption())
    .addHelpText('after', DETAILS)
    .action(async (file: string, options: ProbeCommandOptions) =>
      (await import('../run-probe')).runProbe(file, options),
    )
}
