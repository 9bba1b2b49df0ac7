import { type CodeAction, CodeActionKind, type Range } from 'vscode-languageserver/node'
import type { Diagnostic, FileAction, Fix } from '../core/diagnostic'
import { statOrNothing } from '../files/disk-file'
import { applyFileAction } from '../workspace/file-actions'
import { silenceWithComment } from '../workspace/silence'
import { editOfFix, resolveFix } from './authoring/name-fix'
import { pathOfUri, toRange, toWorkspaceEdit, uriOfPath } from './convert'
import { shownOn, toLspDiagnostic } from './diagnostics'
import { type Feature, wantsKind } from './feature'
import { FIX_ALL, fixAllEdit } from './fix-all'
import type { ServerCommand } from './protocol'
import type { Session } from './session'
import { turnOffActions } from './settings-actions'

const APPLY: ServerCommand = 'skillwright.applyFileAction'

export const quickFixes: Feature = {
  capabilities: {
    codeActionProvider: {
      codeActionKinds: [CodeActionKind.QuickFix, CodeActionKind.Refactor, CodeActionKind.Source, FIX_ALL],
      resolveProvider: true,
    },
  },

  register(session) {
    session.connection.onCodeActionResolve((action) => resolveFix(session, action))
  },

  codeActions(session, { textDocument, range, context }) {
    const file = pathOfUri(textDocument.uri)
    if (file === undefined || !wantsKind(context, CodeActionKind.QuickFix)) return []
    const inFile = diagnosticsOn(session, file)
    const here = inFile.filter((diagnostic) => overlaps(toRange(diagnostic.range), range))
    const oneOfEachRule = here.filter(
      ({ code, unfinished }, index) => !unfinished && here.findIndex((other) => other.code === code) === index,
    )
    const safeCount = inFile.filter(hasSafeEdit).length
    const edit = here.some(hasSafeEdit) && safeCount > 1 ? fixAllEdit(session, file) : undefined
    return [
      ...here.flatMap((diagnostic) =>
        diagnostic.fixes.map((fix, index) => actionOf(session, diagnostic, fix, index === 0)),
      ),
      ...(edit ? [{ title: 'Apply every safe fix in this file', kind: CodeActionKind.QuickFix, edit }] : []),
      ...oneOfEachRule.flatMap((diagnostic) => [
        ...silenceAction(session, diagnostic),
        ...turnOffActions(session, diagnostic),
      ]),
    ]
  },

  commands: {
    [APPLY]: (session, action: FileAction) =>
      session.attempt(() => {
        applyFileAction(action)
        session.live.fileChanged(action.file)
        if ('to' in action) session.live.fileChanged(action.to)
        const canShow = action.kind === 'create' && session.client.window?.showDocument?.support
        if (canShow) void session.connection.window.showDocument({ uri: uriOfPath(action.file), takeFocus: true })
      }),
  },
}

const hasSafeEdit = ({ fixes: [fix] }: Diagnostic): boolean => fix?.safety === 'safe' && !fix.action

function diagnosticsOn({ workspace }: Session, file: string): Diagnostic[] {
  const results = workspace.packagesAt(file).map(({ path }) => workspace.check(path))
  const ofPackages = results.flatMap(({ diagnostics, packages }) =>
    diagnostics.filter((diagnostic) => shownOn(diagnostic, packages[0]?.file) === file),
  )
  return [...ofPackages, ...workspace.generalDiagnostics().filter((diagnostic) => diagnostic.file === file)]
}

/** By line, so that the cursor need not stand on the two characters at fault. */
const overlaps = (a: Range, b: Range): boolean => a.start.line <= b.end.line && b.start.line <= a.end.line

function actionOf(
  session: Session,
  diagnostic: Diagnostic,
  { title, safety, edits, action }: Fix,
  isFirst: boolean,
): CodeAction {
  const common = {
    title,
    kind: CodeActionKind.QuickFix,
    diagnostics: [toLspDiagnostic(diagnostic)],
    isPreferred: isFirst && safety !== 'manual',
  }
  // An editor that does the move itself keeps the open tabs, and can undo it.
  const canRename = session.client.workspace?.workspaceEdit?.resourceOperations?.includes('rename')
  if (
    action?.kind === 'move' &&
    !edits &&
    canRename &&
    !session.live.roots.includes(action.file) &&
    !statOrNothing(action.to)
  ) {
    return {
      ...common,
      edit: { documentChanges: [{ kind: 'rename', oldUri: session.uriOf(action.file), newUri: uriOfPath(action.to) }] },
    }
  }
  return {
    ...common,
    ...(edits && editOfFix(session, edits)),
    command: action && { title, command: APPLY, arguments: [action] },
  }
}

function silenceAction(session: Session, diagnostic: Diagnostic): CodeAction[] {
  const edit = silenceWithComment(diagnostic, session.documents.at(diagnostic.file)?.getText() ?? '')
  const title = `Ignore ${diagnostic.code} on this line`
  return edit
    ? [
        {
          title,
          kind: CodeActionKind.QuickFix,
          diagnostics: [toLspDiagnostic(diagnostic)],
          edit: toWorkspaceEdit([edit], session.uriOf),
        },
      ]
    : []
}
