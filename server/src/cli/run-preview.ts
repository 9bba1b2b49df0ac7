import type { Target } from '../core/target'
import { preview } from '../shipping/preview'
import { print, printJson } from './output'
import { templatesAt, withTemplates } from './preview-templates'
import { previewJson, previewLines } from './reports/preview'
import { withProgress } from './terminal'

export interface PreviewOptions {
  files?: boolean
  target?: Target[]
  format: string
}

export async function runPreview(path: string, options: PreviewOptions): Promise<void> {
  const found = await withProgress((control) => preview(path, { targets: options.target }, control))
  const templates = found.shape === 'none' ? templatesAt(path) : undefined
  const result = templates ? withTemplates(found, templates) : found
  if (options.format === 'json') printJson(previewJson(result, options))
  else print(previewLines(result, options).join('\n'))
  process.exitCode = result.installable ? 0 : 1
}
