import type { CodeAction, CodeActionContext, CodeActionParams, ServerCapabilities } from 'vscode-languageserver/node'
import type { Session } from './session'

/** A part of the server. The protocol has one handler for code actions and one for commands, so those are gathered. */
export interface Feature {
  capabilities?: ServerCapabilities
  register?(session: Session): void
  codeActions?(session: Session, params: CodeActionParams): CodeAction[]
  commands?: Record<string, (session: Session, argument: never) => unknown>
}

/** Kinds nest by their dots: asking for `source.fixAll` asks for `source.fixAll.skillwright` too. */
export const wantsKind = ({ only }: CodeActionContext, kind: string): boolean =>
  only?.some((asked) => kind === asked || kind.startsWith(`${asked}.`) || asked === '') ?? true
