import { isClientText, readClientText } from '../connector/clients/client-file'
import { CLIENTS } from '../connector/clients/clients'
import { DiskFile, statOrNothing } from '../files/disk-file'
import { baseName, joinPath, toEnginePath } from '../files/paths'
import { showPath } from './output'

const USUAL_FILES = Object.values(CLIENTS).flatMap(({ file, isProjectFile }) => (isProjectFile ? file : []))

function isClientFile(path: string): boolean {
  try {
    return (
      statOrNothing(path)?.isFile() === true && isClientText(baseName(path), readClientText(path, new DiskFile(path)))
    )
  } catch {
    // A file that cannot be read gets no hint.
    return false
  }
}

/** For a check that found nothing: the MCP clients' files among the paths, or in their usual places in those folders. */
export function clientFileHints(paths: string[]): string[] {
  return (paths.length > 0 ? paths : ['.'])
    .map((path) => toEnginePath(path))
    .flatMap((path) => [path, ...USUAL_FILES.map((file) => joinPath(path, file))])
    .filter(isClientFile)
    .map(showPath)
    .map(
      (file) =>
        `${file} is an MCP client's file. "skillwright import ${file} --into ." turns its servers into Connector templates.`,
    )
}
