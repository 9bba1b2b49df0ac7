import { KiB } from '../core/phrases'
import type { TreeFile } from '../files/tree-file'

export const CONNECTOR_KIND = 'open-science.connector'

const APP_FILE_NAME = /^open-science-connector-.*\.json$/i

/** Whether a file of this name is worth a look inside. */
export const mayBeTemplate = (name: string): boolean => /\.json$/i.test(name)

/** Goes by the app's file name, or by `kind` in the text, so that it holds while the JSON is broken. */
export function isTemplate(name: string, file: TreeFile): boolean {
  return (
    APP_FILE_NAME.test(name) || /"kind"\s*:\s*"open-science\.connector"/.test(file.read(256 * KiB).toString('latin1'))
  )
}
