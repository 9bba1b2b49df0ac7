import { SETTINGS_NAME } from '../files/own-names'
import { windowsNameProblem } from '../files/windows-names'
import { MANIFEST_NAME, PROFILE_NAME } from '../open-science/specialist-files'

/** The plain name, unless that would be taken for another kind of package's file, or for a device on Windows. */
export const importedFileName = (name: string): string =>
  [MANIFEST_NAME, PROFILE_NAME, SETTINGS_NAME].includes(`${name}.json`) || windowsNameProblem(name)
    ? longName(name)
    : `${name}.json`

/** A new template may lie at the top of a project, where `package.json` is npm's. */
export const templateFileName = (name: string): string => (name === 'package' ? longName(name) : importedFileName(name))

const longName = (name: string): string => `open-science-connector-${name}.json`
