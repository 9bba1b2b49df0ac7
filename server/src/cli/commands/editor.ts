import type { Command } from 'commander'

export function addEditorCommands(program: Command): void {
  program
    .command('lsp')
    .description('Run the language server for any editor')
    .option('--stdio', 'communicate over standard input and output (the default)')
    .option('--clientProcessId <id>', 'stop when this process ends')
    .action(async () => (await import('../../lsp/server')).startServer())

  // The server runs each long job in a process of its own, so that typing never waits for one.
  program.command('job', { hidden: true }).action(async () => (await import('../../lsp/job-process')).serveJob())
}
