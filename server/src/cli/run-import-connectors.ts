import { notImported } from '../connector/rules/not-imported'
import { wholeFile } from '../core/diagnostic'
import { plural } from '../core/phrases'
import { diagnose } from '../core/rule'
import { toEnginePath } from '../files/paths'
import { IMPORT_CAUTION, type ImportedServer, importConnectors, isImported } from '../library/import-connectors'
import { checkScope, openScope } from '../workspace/check'
import { colors, print, printJson, printable, showPath } from './output'
import { reportJson } from './reports/json'
import { shownOrNull } from './reports/library'

export interface ImportConnectorsOptions {
  into: string
  overwrite?: boolean
  drafts?: boolean
  format: string
}

export async function runImportConnectors(
  file: string,
  { into, overwrite, drafts, format }: ImportConnectorsOptions,
): Promise<void> {
  const servers = await importConnectors(file, { into, overwrite, drafts })
  const imported = servers.filter(isImported)
  process.exitCode = imported.length === servers.length ? 0 : 1
  if (format !== 'json') {
    return print(
      ...servers.flatMap(linesOn),
      '',
      `Imported ${imported.length} of ${plural(servers.length, 'server')}.`,
      ...(servers.some((server) => isImported(server) || server.draft) ? [IMPORT_CAUTION] : []),
    )
  }
  const { packages, diagnostics } = checkScope(openScope(imported.flatMap((server) => server.file ?? [])))
  const at = wholeFile(toEnginePath(file))
  const refusals = servers.flatMap(({ server, reason }) =>
    reason === undefined
      ? []
      : diagnose(notImported, { at, subject: server, message: `"${server}" was not imported. ${reason}` }),
  )
  printJson({
    ...reportJson({ packages, diagnostics: [...refusals, ...diagnostics] }),
    servers: servers.map((server) => ({
      ...server,
      file: shownOrNull(server.file ?? null),
      backup: shownOrNull(server.backup ?? null),
      draft: server.draft && showPath(server.draft),
    })),
  })
}

function linesOn({ server, outcome, file = '', backup, reason, canBeDraft, draft, notes }: ImportedServer): string[] {
  const name = colors.bold(printable(server))
  if (reason === undefined) {
    return [
      `${name}: ${colors.green(outcome)} ${printable(showPath(file))}`,
      ...(backup ? [`  The earlier one is now ${printable(showPath(backup))}`] : []),
      ...notes.map(({ message }) => `  ${printable(message)}`),
    ]
  }
  return [
    `${name}: ${colors.red('not imported')}`,
    `  ${printable(reason)}${outcome === 'exists' ? ' Use --overwrite to replace it.' : ''}`,
    ...(draft
      ? [`A draft to mend is in ${showPath(draft)}`, ...notes.map(({ message }) => message)]
      : canBeDraft
        ? ['Add --drafts to save it as a draft without its secrets, which you can then mend.']
        : []
    ).map((line) => `  ${printable(line)}`),
  ]
}
