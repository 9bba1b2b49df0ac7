import { type Command, InvalidArgumentError } from 'commander'
import { formatOption } from '../options'
import type { SubmitOptions } from '../run-submit'

const EXAMPLES = `
Examples:
  skillwright submit skills/table-audit --into ../openscience-skill-marketplace --category "Data Analysis"
  skillwright submit specialists/data-steward --into ../openscience-specialist-marketplace

At a terminal it asks for what is missing. It sends nothing.`

function addDescription(given: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, skill, text] = /^([^=]+)=([^]*)$/.exec(given) ?? []
  if (skill === undefined || text === undefined) throw new InvalidArgumentError('Write it as SKILL=TEXT.')
  return { ...earlier, [skill]: text }
}

export function addSubmitCommand(program: Command): void {
  program
    .command('submit')
    .description("Write a marketplace submission's files into a checkout of that marketplace")
    .argument('<path>', 'a committed Skill or Specialist')
    .requiredOption(
      '--into <checkout>',
      "a clone of the Skill marketplace's or the Specialist marketplace's repository",
    )
    .option('--set-version <version>', 'the version to publish')
    .option('--display-name <text>', 'the title that the marketplace shows')
    .option('--category <category>', 'for a Skill: where it is listed, such as "Data Analysis"')
    .option('--summary <text>', 'for a Specialist: what it does, in up to 500 characters')
    .option(
      '--describe <skill=text>',
      'for a Specialist: the description of one of its Skills (repeatable)',
      addDescription,
    )
    .option('--license <name>', 'for a Specialist: its licence')
    .option('--publisher-id <id>', "for a Specialist (default: the repository's owner)")
    .option('--publisher-name <name>', "for a Specialist (default: the repository's owner)")
    .option('--publisher-url <url>', "for a Specialist (default: that owner's page)")
    .option('--force', 'replace a submission of the same version that is not yet published')
    .addOption(formatOption())
    .addHelpText('after', EXAMPLES)
    .action(async (path: string, options: SubmitOptions) => (await import('../run-submit')).runSubmit(path, options))
}
