import { readFileSync, writeFileSync } from 'node:fs'
import { createVSIX } from '@vscode/vsce'
import { bundle } from './build/bundle'
import { extensionPage } from './build/manual'

const PAGE = 'dist/extension-page.md'

async function writeVsix(): Promise<void> {
  await bundle()
  writeFileSync(PAGE, extensionPage(readFileSync('README.md', 'utf8')))
  await createVSIX({
    packagePath: 'skillwright.vsix',
    readmePath: PAGE,
    dependencies: false,
    allowMissingRepository: true,
  })
}

writeVsix().catch((error: unknown) => {
  console.error(error)
  process.exitCode = 1
})
