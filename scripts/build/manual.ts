import { cpSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { posix } from 'node:path'
import { parser } from '@lezer/markdown'

const POINTER =
  '> For the whole manual, with its pictures, press F1 and run **Skillwright: Open Manual**. It needs no internet.'

/** A link or a picture that leads to a file of the project. */
interface LocalLink {
  from: number
  to: number
  path: string
  /** What is left when it cannot be shown: a link's words, and nothing of a picture. */
  fallback: string
}

function localLinks(text: string): LocalLink[] {
  const links: LocalLink[] = []
  parser.parse(text).iterate({
    enter({ name, node, from, to }) {
      const url = name === 'Link' || name === 'Image' ? node.getChild('URL') : null
      const address = url ? text.slice(url.from, url.to) : '#'
      if (/^(#|[a-z]+:)/.test(address)) return true
      const words = text.slice(from + 1, node.getChildren('LinkMark')[1]?.from)
      const fallback = name === 'Image' ? '' : without(words, localLinks(words))
      links.push({ from, to, path: decodeURI(address.replace(/#.*/, '')), fallback })
      return false
    },
  })
  return links
}

const without = (text: string, links: LocalLink[]): string =>
  links.reduceRight((rest, { from, to, fallback }) => rest.slice(0, from) + fallback + rest.slice(to), text)

/**
 * The README, for the extension's page in VS Code. That page loads pictures and follows links only on the web,
 * never from the extension's own files, so it leaves those out and points to the manual.
 */
export const extensionPage = (readme: string): string =>
  without(readme, localLinks(readme)).replace(/^## |$(?![^])/m, (heading) => `\n${POINTER}\n\n${heading}`)

/** Copies the README into `folder`, with every page and picture that its links lead to. */
export function writeManual(folder: string): void {
  const files = new Set(['README.md'])
  for (const file of files) {
    const copy = posix.join(folder, file)
    mkdirSync(posix.dirname(copy), { recursive: true })
    if (!file.endsWith('.md')) {
      cpSync(file, copy)
      continue
    }
    const text = readFileSync(file, 'utf8')
    const unreachable: LocalLink[] = []
    for (const link of localLinks(text)) {
      const path = posix.join(posix.dirname(file), link.path)
      // VS Code's preview cannot open a folder.
      if (statSync(path, { throwIfNoEntry: false })?.isFile() && !path.startsWith('../')) files.add(path)
      else unreachable.push(link)
    }
    writeFileSync(copy, without(text, unreachable))
  }
}
