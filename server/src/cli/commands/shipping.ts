import { type Command, Option } from 'commander'
import { chooseOption, overwriteOption } from '../library-options'
import { formatOption, targetOption } from '../options'
import type { PackageOptions } from '../run-package'
import type { AgainstOptions } from '../run-preview-against'

const PACKAGE_EXAMPLES = `
Examples:
  skillwright package skills/table-audit            Write table-audit.zip
  skillwright package specialists/data-steward      Write its archive, named as the app would name it
  skillwright package skills -o lab.zip --split     Write several bundles if one would be too large
  skillwright package skills --each -o release      Write one archive for each Skill, and SHA256SUMS`

const PREVIEW_EXAMPLES = `
Examples:
  skillwright preview bundle.zip
  skillwright preview steward.zip --against .
  skillwright preview skills/table-audit --files
  skillwright preview table-audit.zip --target claude-upload`

export function addShippingCommands(program: Command): void {
  program
    .command('package')
    .description('Write the archive of a Skill, a Specialist, or a bundle of all the Skills under the paths')
    .argument('<paths...>', 'folders')
    .option('-o, --output <file>', 'the archive to write, or a folder for it (default: the working folder)')
    .option('--force', 'replace a file that is there')
    .option('--split', "write several bundles if one would exceed Open-Science's limits")
    .addOption(new Option('--each', 'write <name>.zip for each Skill, and SHA256SUMS').conflicts('split'))
    .option('--add-license', "put the repository's licence file in each package that has none")
    .addOption(targetOption())
    .addOption(formatOption())
    .addHelpText('after', PACKAGE_EXAMPLES)
    .action(async (paths: string[], options: PackageOptions) =>
      (await import('../run-package')).runPackage(paths, options),
    )

  program
    .command('preview')
    .description('Show what importing an archive or a packaged folder will do')
    .argument('<path>', 'a .zip or .skill file, or a folder')
    .option('--files', 'list every file, every fault and every hint')
    .option(
      '--against <dir>',
      'show what an import would change in this folder, and a revision code for import --expect',
    )
    .addOption(chooseOption())
    .addOption(overwriteOption())
    .addOption(targetOption())
    .addOption(formatOption())
    .addHelpText('after', PREVIEW_EXAMPLES)
    .action(async (path: string, options: AgainstOptions) =>
      options.against === undefined && !options.choose && !options.overwrite
        ? (await import('../run-preview')).runPreview(path, options)
        : (await import('../run-preview-against')).runPreviewAgainst(path, options),
    )
}
