import { Argument, type Command, Option } from 'commander'
import type { PackageKind } from '../../core/package'
import { formatOption } from '../options'
import type { NewOptions } from '../run-new'

const EXAMPLES = `
Examples:
  skillwright new skill table-audit
  skillwright new specialist "Data Steward"
  skillwright new skill unit-check --into data-steward
  skillwright new connector lab-notes --transport streamable_http --list-in data-steward`

export function addNewCommand(program: Command): void {
  program
    .command('new')
    .description('Start a Skill, a Specialist or a Connector template')
    .addArgument(new Argument('<kind>').choices(['skill', 'specialist', 'connector']))
    .argument('<name>', 'such as table-audit')
    .option('--into <folder>', 'where to write it; give a Specialist to add the new Skill to it', '.')
    .option('--list-in <specialist>', "also add its name to that Specialist's list")
    .addOption(
      new Option('--transport <transport>', "how a Connector's server is reached (default: stdio)").choices([
        'stdio',
        'streamable_http',
        'sse',
      ]),
    )
    .addOption(formatOption())
    .addHelpText('after', EXAMPLES)
    .action(async (kind: PackageKind, name: string, options: NewOptions) =>
      (await import('../run-new')).runNew(kind, name, options),
    )
}
