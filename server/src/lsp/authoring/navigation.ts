import { type DocumentSymbol, type Location, type SymbolInformation, SymbolKind } from 'vscode-languageserver/node'
import { holds } from '../../authoring/frontmatter'
import { KIND_LABELS } from '../../authoring/names'
import { listingsOf, nameAt } from '../../authoring/references'
import { linksIn } from '../../authoring/resources'
import { declarationAt } from '../../authoring/script-cursor'
import { type OutlineItem, matchesQuery, outlineOf } from '../../authoring/symbols'
import type { Identity } from '../../core/package'
import { maskSecrets } from '../../core/secrets'
import type { SourceText } from '../../core/source-text'
import { joinPath } from '../../files/paths'
import { toRange } from '../convert'
import type { Feature } from '../feature'
import type { Session } from '../session'
import { cursorOf, fileOf, rangeIn } from './documents'

const OUTLINE_KINDS = { key: SymbolKind.Property, heading: SymbolKind.String, reference: SymbolKind.Constant }
const PACKAGE_KINDS = { skill: SymbolKind.Function, specialist: SymbolKind.Class, connector: SymbolKind.Interface }

const locationOf = ({ uriOf }: Session, { file, nameRange }: Identity): Location => ({
  uri: uriOf(file),
  range: toRange(nameRange),
})

const toSymbol = (source: SourceText, { name, kind, span, nameSpan, children }: OutlineItem): DocumentSymbol => ({
  name,
  kind: OUTLINE_KINDS[kind],
  range: rangeIn(source, span),
  selectionRange: rangeIn(source, nameSpan),
  children: children.map((child) => toSymbol(source, child)),
})

const flattened = (uri: string, symbols: DocumentSymbol[], containerName?: string): SymbolInformation[] =>
  symbols.flatMap(({ name, kind, range, children = [] }) => [
    { name, kind, location: { uri, range }, containerName },
    ...flattened(uri, children, name),
  ])

export const navigation: Feature = {
  capabilities: {
    documentLinkProvider: {},
    definitionProvider: true,
    referencesProvider: true,
    documentSymbolProvider: { label: 'Skillwright' },
    workspaceSymbolProvider: true,
  },
  register(session) {
    const { connection, workspace, live, uriOf } = session
    connection.onDocumentLinks(({ textDocument }) => {
      const file = fileOf(session, textDocument)
      if (!file || 'json' in file) return null
      return linksIn(file).map(({ span, target }) => ({
        range: rangeIn(file.source, span),
        target: uriOf(joinPath(file.tree.root, target)),
      }))
    })

    connection.onDefinition(async (params) => {
      await live.settled()
      const cursor = cursorOf(session, params)
      if (!cursor) return null
      const { file, offset } = cursor
      const declared = 'tree' in file ? declarationAt(file, offset) : undefined
      if (declared) return [{ uri: uriOf(declared.file), range: toRange(declared.range) }]
      const link = linksIn(file).find(({ span }) => holds(span, offset))
      if (link && 'tree' in file) return [{ uri: uriOf(joinPath(file.tree.root, link.target)), range: toRange(null) }]
      return nameAt(workspace, file, offset)?.means.map((found) => locationOf(session, found)) ?? null
    })

    connection.onReferences(async (params) => {
      await live.settled()
      const cursor = cursorOf(session, params)
      const use = cursor && nameAt(workspace, cursor.file, cursor.offset)
      if (!use) return null
      const listed = listingsOf(workspace, use).flatMap(({ profile: { source }, spans }) =>
        spans.map((span) => ({ uri: uriOf(source.file), range: rangeIn(source, span) })),
      )
      const declared = params.context.includeDeclaration ? use.means : []
      return [...declared.map((found) => locationOf(session, found)), ...listed]
    })

    connection.onDocumentSymbol(({ textDocument }) => {
      const file = fileOf(session, textDocument)
      if (!file) return null
      const symbols = outlineOf(file).map((item) => toSymbol(file.source, item))
      const takesTree = session.client.textDocument?.documentSymbol?.hierarchicalDocumentSymbolSupport
      return takesTree ? symbols : flattened(textDocument.uri, symbols)
    })

    connection.onWorkspaceSymbol(async ({ query }) => {
      await live.settled()
      return (['skill', 'specialist', 'connector'] as const)
        .flatMap((kind): Identity[] => workspace.catalog.all(kind))
        .filter(({ name }) => name.trim() !== '' && matchesQuery(name, query))
        .map((found) => ({
          name: maskSecrets(found.name),
          kind: PACKAGE_KINDS[found.kind],
          containerName: KIND_LABELS[found.kind],
          location: locationOf(session, found),
        }))
    })
  },
}
