import { randomUUID } from 'node:crypto'
import * as vscode from 'vscode'

/** The page holds nothing of a package: that comes by message, and is set as text. */
export function loadPage(
  webview: vscode.Webview,
  extension: vscode.Uri,
  { bundle, title }: { bundle: string; title: string },
): void {
  const folder = vscode.Uri.joinPath(extension, 'dist')
  const address = (name: string): string => webview.asWebviewUri(vscode.Uri.joinPath(folder, name)).toString()
  const nonce = randomUUID()
  const policy = `default-src 'none'; base-uri 'none'; form-action 'none'; style-src 'nonce-${nonce}'; script-src 'nonce-${nonce}'`
  webview.options = { enableScripts: true, enableForms: false, localResourceRoots: [folder] }
  webview.html = `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${policy}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>${title}</title>
    <link rel="stylesheet" nonce="${nonce}" href="${address(`${bundle}.css`)}">
  </head>
  <body>
    <main></main>
    <p id="announcer" role="status"></p>
    <script nonce="${nonce}" src="${address(`${bundle}.js`)}"></script>
  </body>
</html>`
}
