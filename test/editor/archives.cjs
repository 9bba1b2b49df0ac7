const fs = require('node:fs')
const JSZip = require('jszip')
const { pathOf, write } = require('./helpers.cjs')

async function writeZip(path, files) {
  const zip = new JSZip()
  for (const [name, content] of Object.entries(files)) zip.file(name, content, { createFolders: false })
  write({ [path]: await zip.generateAsync({ type: 'nodebuffer' }) })
}

/** The text of each file in an archive, by path. */
async function readZip(path) {
  const entries = Object.values((await JSZip.loadAsync(fs.readFileSync(pathOf(path)))).files).filter(({ dir }) => !dir)
  return Object.fromEntries(await Promise.all(entries.map(async (entry) => [entry.name, await entry.async('string')])))
}

module.exports = { readZip, writeZip }
