import type { Target } from '../core/target'
import { preview } from '../shipping/preview'
import { print, printJson } from './output'
import { previewJson, previewLines } from './reports/preview'
import { withProgress } from './terminal'

export interface PreviewOptions {
  files?: boolean
  target?: Target[]
  format: string
}

export async function runPreview(path: string, options: PreviewOptions): Promise<void> {
  const result = await withProgress((control) => preview(path, { targets: options.target }, control))
  if (result.shape === 'none' && (await import('./preview-templates')).previewTemplates(path, options.format)) return
  if (options.format === 'json') printJson(previewJson(result, options))
  else print(previewLines(result, options).join('\n'))
  process.exitCode = result.installable ? 0 : 1
}
