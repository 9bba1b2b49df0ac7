import type { Command } from 'commander'
import { chooseOption, expectOption, overwriteOption, skillsOption } from '../library-options'
import { formatOption } from '../options'
import type { ExportOptions } from '../run-export'
import type { ImportOptions } from '../run-import'
import type { RemoveOptions } from '../run-remove'
import { meetUnfinishedChanges } from '../unfinished-changes'

const IMPORT_EXAMPLES = `
Examples:
  skillwright preview steward.zip --against .                 See what it would change
  skillwright import steward.zip --into . --choose unit-check=incoming --overwrite
  skillwright import .mcp.json --into .                       Turn each server into a template`

const EXPORT_EXAMPLES = `
Examples:
  skillwright export specialists/data-steward --skills unit-check,table-audit
  skillwright export specialists/data-steward --set-version 1.1.0
  skillwright export connectors/lab-notes.json --client claude-code --merge`

const REMOVE_EXAMPLES = `
Examples:
  skillwright remove specialists/data-steward --dry-run       See which Skills can be removed, and get the revision code
  skillwright remove specialists/data-steward --skills unit-check --expect REVISION`

export function addExchangeCommands(program: Command): void {
  program.hook('preAction', (_, command) => meetUnfinishedChanges(command))

  program
    .command('import')
    .description(
      "Unpack an archive into your folder of packages, or turn an MCP client's servers into Connector templates",
    )
    .argument('<file>', "a .zip or .skill file, a package's folder, or a client's configuration")
    .requiredOption('--into <dir>', 'your library: the folder in which you keep packages')
    .addOption(chooseOption())
    .addOption(overwriteOption())
    .option('--drafts', "also write a client's servers that Open-Science would refuse, for you to mend")
    .addOption(expectOption())
    .addOption(formatOption())
    .addHelpText('after', IMPORT_EXAMPLES)
    .action(async (file: string, options: ImportOptions) => (await import('../run-import')).runImport(file, options))

  program
    .command('export')
    .description(
      "Write a Specialist's archive with the Skills that you choose, or write a Connector template for an MCP client",
    )
    .argument('<path>', "a Specialist's folder, or a Connector template")
    .option('-o, --output <file>', 'the file to write')
    .option('--force', 'replace a file that is there')
    .addOption(formatOption())
    .optionsGroup('For a Specialist:')
    .option('--library <dir>', 'where its Skills are (default: the working folder, or the library that records it)')
    .addOption(
      skillsOption(
        'the Skills to include, with commas between (default: those of the last export, or else those that it includes or was imported with)',
      ),
    )
    .option(
      '--set-version <version>',
      'raise the version in the archive and in manifest.json: patch, minor, major, or a version such as 1.4.0',
    )
    .option('--add-license', "pack a copy of the repository's licence file, if the Specialist has none")
    .addOption(expectOption())
    .option('--dry-run', 'show what would be exported, and a revision code for --expect, but write nothing')
    .optionsGroup('For a Connector template:')
    .option('--client <client>', "the MCP client to write for (default: generic, the app's own export)")
    .option('--merge [file]', "add the server to the client's file, and keep the rest of it")
    .addHelpText('after', EXPORT_EXAMPLES)
    .action(async (path: string, options: ExportOptions) => (await import('../run-export')).runExport(path, options))

  program
    .command('remove')
    .description('Remove a Specialist from a library, with the Skills that you choose')
    .argument('<specialist>', "the Specialist's folder")
    .option('--library <dir>', 'your library: the folder in which you keep packages', '.')
    .addOption(skillsOption('the Skills to remove too, with commas between (default: none)'))
    .addOption(expectOption())
    .option('--dry-run', 'show what would be removed, and a revision code for --expect, but remove nothing')
    .addOption(formatOption())
    .addHelpText('after', REMOVE_EXAMPLES)
    .action(async (path: string, options: RemoveOptions) => (await import('../run-remove')).runRemove(path, options))

  program
    .command('recover')
    .description('Undo an interrupted change to a library')
    .argument('[library]', 'the folder that holds .skillwright', '.')
    .addOption(formatOption())
    .action(async (library: string, { format }: { format: string }) =>
      (await import('../run-recover')).runRecover(library, format),
    )
}
