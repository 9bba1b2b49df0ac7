import { type Command, Option } from 'commander'
import { HOSTS, TARGETS } from '../../core/target'
import { expectOption } from '../library-options'
import { formatOption } from '../options'
import type { CopyOptions, HostOptions } from '../run-delivery'

const INSTALL_EXAMPLES = `
Examples:
  skillwright install skills/table-audit --host claude-code     For you, in every project
  skillwright install skills --host codex --project .           Every Skill under skills/, for this project
  skillwright uninstall table-audit --host claude-code`

const ADD_EXAMPLES = `
Examples:
  skillwright add specialists/data-steward skills/table-audit skills/unit-check`

const withPlace = (command: Command): Command =>
  command
    .addOption(
      new Option('--host <host>', 'whose folder of Skills')
        .choices(TARGETS.filter((target) => HOSTS[target].installs))
        .makeOptionMandatory(),
    )
    .option('--project <dir>', 'in that project (default: for you, in your home folder)')

const withPlan = (command: Command, forceHelp: string): Command =>
  command
    .option('--force', forceHelp)
    .option('--dry-run', 'show the plan and its revision, and change nothing')
    .addOption(expectOption())
    .addOption(formatOption())

export function addDeliveryCommands(program: Command): void {
  withPlan(withPlace(program.command('install')), 'replace an edited copy or a Skill from elsewhere, and keep a backup')
    .description('Check Skills for a host, and copy them to where it looks')
    .argument('<paths...>', 'Skills, folders with Skills under them, or archives')
    .addHelpText('after', INSTALL_EXAMPLES)
    .action(async (paths: string[], options: HostOptions) =>
      (await import('../run-delivery')).runInstall(paths, options),
    )

  withPlan(withPlace(program.command('uninstall')), 'take an edited copy too, and keep a backup')
    .description('Take away Skills that install put in place')
    .argument('<names...>', "the Skills' names, or the paths that they were installed from")
    .addHelpText('after', INSTALL_EXAMPLES)
    .action(async (names: string[], options: HostOptions) =>
      (await import('../run-delivery')).runUninstall(names, options),
    )

  withPlan(program.command('add'), 'replace a bundled Skill of the same name, and keep a backup')
    .description('Bundle copies of Skills in a Specialist, and list them')
    .argument('<specialist>', "the Specialist's folder")
    .argument('<paths...>', 'Skills, or folders with Skills under them')
    .addHelpText('after', ADD_EXAMPLES)
    .action(async (specialist: string, paths: string[], options: CopyOptions) =>
      (await import('../run-delivery')).runAdd(specialist, paths, options),
    )
}
