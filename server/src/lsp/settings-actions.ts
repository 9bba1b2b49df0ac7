import { type CodeAction, CodeActionKind } from 'vscode-languageserver/node'
import type { Diagnostic } from '../core/diagnostic'
import { statOrNothing } from '../files/disk-file'
import { SETTINGS_NAME } from '../files/own-names'
import { isWithin, joinPath, parentOf, toEnginePath } from '../files/paths'
import { setTargets, turnOffRule } from '../workspace/edit-settings'
import { toLspDiagnostic } from './diagnostics'
import type { Feature } from './feature'
import { outcomeOf } from './outcome'
import type { ServerCommand } from './protocol'
import type { Session } from './session'

const TURN_OFF: ServerCommand = 'skillwright.turnOffRule'

interface TurnOff {
  /** The settings file. */
  file: string
  code: string
  only?: string
}

/** The settings that govern `path`, or where to start some: in its workspace folder, or else beside its package. */
function settingsFileFor({ workspace, live }: Session, path: string): string {
  const location = workspace.packageAt(path)
  const folder = statOrNothing(path)?.isDirectory() ? path : parentOf(path)
  const settings = location ? workspace.settingsOf(location) : workspace.settings.forFolder(folder)
  const root =
    live.roots.find((candidate) => isWithin(candidate, path)) ?? (location ? parentOf(location.path) : folder)
  return settings.file ?? joinPath(root, SETTINGS_NAME)
}

export function turnOffActions(session: Session, diagnostic: Diagnostic): CodeAction[] {
  const { code } = diagnostic
  const file = settingsFileFor(session, diagnostic.file)
  const action = (where: string, only?: string): CodeAction => {
    const title = `Turn off ${code} ${where}`
    const command = { title, command: TURN_OFF, arguments: [{ file, code, only } satisfies TurnOff] }
    return { title, kind: CodeActionKind.QuickFix, diagnostics: [toLspDiagnostic(diagnostic)], command }
  }
  const own = session.workspace.packageAt(diagnostic.file)?.path
  const isNarrower = own !== undefined && own !== parentOf(file) && isWithin(parentOf(file), own)
  return [...(isNarrower ? [action('for this package', own)] : []), action(`everywhere (in ${SETTINGS_NAME})`)]
}

export const settingsActions: Feature = {
  commands: {
    [TURN_OFF]: (session, { file, code, only }: TurnOff) =>
      session.attempt(() => {
        turnOffRule(file, code, only)
        session.live.fileChanged(file)
      }),
  },

  register(session) {
    session.onRequest('skillwright/settingsFile', ({ path }) => settingsFileFor(session, toEnginePath(path)))
    session.onRequest('skillwright/withOwnTargets', ({ file }) => {
      const { overrides = [] } = session.workspace.settings.forFolder(parentOf(toEnginePath(file))).value
      return overrides.flatMap(({ paths, targets }) => (targets ? paths : []))
    })
    session.onRequest('skillwright/setTargets', ({ path, targets, onlyHere }) =>
      outcomeOf(() => {
        const place = toEnginePath(path)
        const file = settingsFileFor(session, place)
        setTargets(
          file,
          targets,
          onlyHere ? (session.workspace.packageAt(place) ?? { kind: 'skill', path: place }) : undefined,
        )
        session.live.fileChanged(file)
        return file
      }),
    )
  },
}
