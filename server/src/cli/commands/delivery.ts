import { type Command, Option } from 'commander'
import { HOSTS, TARGETS } from '../../core/target'
import { expectOption } from '../library-options'
import { formatOption } from '../options'
import type { CopyOptions, HostOptions } from '../run-delivery'
import { spelledPaths } from '../typed-paths'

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
      new Option('--host <host>', 'the program that uses the Skills')
        .choices(TARGETS.filter((target) => HOSTS[target].installs))
        .makeOptionMandatory(),
    )
    .option('--project <dir>', 'only for this project (default: for all your projects, in your home folder)')

const withPlan = (command: Command, forceHelp: string): Command =>
  command
    .option('--force', forceHelp)
    .option('--dry-run', 'show what would change, and a revision code for --expect, but change nothing')
    .addOption(expectOption())
    .addOption(formatOption())

export function addDeliveryCommands(program: Command): void {
  withPlan(withPlace(program.command('install')), 'replace an edited copy or a Skill from elsewhere, and keep a backup')
    .description('Check Skills and copy them to a host, so that you can try them')
    .argument('<paths...>', 'Skills, folders with Skills under them, or archives')
    .addHelpText('after', INSTALL_EXAMPLES)
    .action(async (paths: string[], options: HostOptions) =>
      (await import('../run-delivery')).runInstall(paths, options),
    )

  withPlan(withPlace(program.command('uninstall')), 'remove a copy even if it was edited, and keep a backup')
    .description('Remove the copies that install made')
    .argument('<names...>', "the Skills' names, or the paths that they were installed from")
    .addHelpText('after', INSTALL_EXAMPLES)
    .action(async (names: string[], options: HostOptions) =>
      (await import('../run-delivery')).runUninstall(
        names.flatMap((name) => (/[\\/*?]/.test(name) ? spelledPaths([name]) : name)),
        options,
      ),
    )

  withPlan(program.command('add'), 'replace an included Skill of the same name, and keep a backup')
    .description('Copy Skills into a Specialist, and list them in its skill_ids')
    .argument('<specialist>', "the Specialist's folder")
    .argument('<paths...>', 'Skills, or folders with Skills under them')
    .addHelpText('after', ADD_EXAMPLES)
    .action(async (specialist: string, paths: string[], options: CopyOptions) =>
      (await import('../run-delivery')).runAdd(specialist, paths, options),
    )
}
