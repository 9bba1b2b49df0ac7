import { type Command, Option } from 'commander'
import { formatOption, targetOption } from '../options'
import type { CheckOptions } from '../run-check'

const EXAMPLES = `
Examples:
  skillwright check skills/ --fix
  skillwright check --target codex claude-code
  skillwright check --write-baseline baseline.json
  skillwright check --baseline baseline.json --strict --format github`

export function addCheckCommands(program: Command): void {
  program
    .command('check')
    .description('Find what will not import or will not work in Skills, Specialists and Connector templates')
    .argument('[paths...]', 'folders or files', ['.'])
    .option('--fix', 'apply the fixes that cannot change what you meant, and report what is left')
    .option('--unsafe-fixes', 'with --fix or --diff: also the fixes that guess or change a name')
    .addOption(new Option('--diff', 'show the fixes without writing them').conflicts('fix'))
    .option('--rule <codes...>', 'report and fix only these rules, and show all of their faults')
    .addOption(targetOption())
    .option('--strict', 'fail on warnings too')
    .option('--baseline <file>', 'hide the old faults that --write-baseline recorded in this file')
    .addOption(
      new Option('--write-baseline [file]', 'record the faults that you have now, for --baseline').conflicts([
        'baseline',
        'diff',
      ]),
    )
    .addOption(formatOption('sarif', 'github'))
    .addHelpText('after', EXAMPLES)
    .action(async (paths: string[], options: CheckOptions) => (await import('../run-check')).runCheck(paths, options))

  program
    .command('explain')
    .description('Explain a rule, or list all the rules')
    .argument('[code]', 'such as skill/name-invalid')
    .addOption(formatOption())
    .action(async (code: string | undefined, { format }: { format: string }) =>
      (await import('../run-explain')).runExplain(code, format),
    )
}
