import { Refusal, UsageError } from '../core/errors'
import { previewImport } from '../library/import'
import { libraryFolder } from '../library/library'
import type { Choice } from '../library/library-types'
import { print, printJson } from './output'
import { templatesAt } from './preview-templates'
import { adviceLines, importJson, importLines, refusalLine, revisionLine } from './reports/library'
import { previewLines } from './reports/preview'
import type { PreviewOptions } from './run-preview'
import { withProgress } from './terminal'

export interface AgainstOptions extends PreviewOptions {
  against?: string
  choose?: Record<string, Choice>
  overwrite?: boolean
}

export async function runPreviewAgainst(path: string, options: AgainstOptions): Promise<void> {
  const { against, choose: choices, overwrite, target: targets } = options
  if (against === undefined) throw new UsageError('--choose and --overwrite need a library: add --against.')
  const request = { path, library: libraryFolder(against), choices, overwrite }
  const plan = await withProgress((control) => previewImport(request, { ...control, targets }))
  if (plan.preview.shape === 'none' && templatesAt(path))
    throw new Refusal('A template is compared with a library only when you import it. Preview it without --against.')
  process.exitCode = plan.installable ? 0 : 1
  if (options.format === 'json') return printJson(importJson(plan, options))
  print(
    ...previewLines(plan.preview, options),
    '',
    ...importLines(plan),
    ...adviceLines(plan),
    plan.refusal === null ? revisionLine(plan.revision) : refusalLine(plan.refusal),
  )
}
