import { readFileSync, readdirSync, statSync } from 'node:fs'
import { dirname, join } from 'node:path'
import MarkdownIt from 'markdown-it'
import { expect, it } from 'vitest'
import { extensionPage, writeManual } from '../scripts/build/manual'
import { sandbox } from './support/sandbox'

/** Found by another parser than the build's, and in HTML too. */
const localAddresses = (markdown) =>
  [...new MarkdownIt({ html: true }).render(markdown).matchAll(/<\w+ [^>]*?(?:href|src)="([^"#]+)/g)]
    .map(([, address]) => decodeURI(address))
    .filter((address) => !address.startsWith('https://'))

const readme = readFileSync('README.md', 'utf8')

it("gives the extension's page no picture or link that VS Code cannot show", () => {
  expect(localAddresses(readme)).not.toEqual([])
  expect(localAddresses(extensionPage(readme))).toEqual([])
  expect(extensionPage(readme).match(/Skillwright: Open Manual\*\*\. It needs/g)).toHaveLength(1)
})

it('keeps words, code and web links on that page', () => {
  const kept = '[web](https://example.org) `[a](b.md)` [top](#top)'
  const page = extensionPage(`See [the *rules*](docs/rules.md#a).![Flag](flag.png) [![A](a.png)](a.md)${kept}\n`)
  expect(page.split('\n')[0]).toBe(`See the *rules*. ${kept}`)
})

it("has a manual with all of the README's pictures, and no dead link", () => {
  const { root } = sandbox()
  writeManual(root)
  const isMissing = (path) => !statSync(join(root, path), { throwIfNoEntry: false })?.isFile()
  const pages = readdirSync(root, { recursive: true, encoding: 'utf8' }).filter((file) => file.endsWith('.md'))
  const linked = pages.flatMap((page) =>
    localAddresses(readFileSync(join(root, page), 'utf8')).map((address) => join(dirname(page), address)),
  )
  expect(linked.filter(isMissing)).toEqual([])
  expect(linked).toEqual(
    expect.arrayContaining(
      localAddresses(readme)
        .filter((path) => /\.(png|md)$/.test(path))
        .map((path) => join(path)),
    ),
  )
})
