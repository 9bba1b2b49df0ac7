import { spawnSync } from 'node:child_process'

function step(title: string, command: string): void {
  console.log(`\n${title}\n$ ${command}`)
  // The commands are fixed, and npm is a shell script on Windows.
  const { status } = spawnSync(command, { shell: true, stdio: 'inherit' })
  if (status !== 0) process.exit(status ?? 1)
}

const skillwright = 'node dist/skillwright.js'

step('Building the extension', 'npm run --silent vsix')
step('Checking the examples', `${skillwright} check examples`)
step('Packaging the Skill', `${skillwright} package examples/skills/table-audit -o out/table-audit.zip --force`)
step(
  'Packaging the Specialist',
  `${skillwright} package examples/specialists/data-steward -o out/data-steward.zip --force`,
)

console.log(`
Install the extension:     code --install-extension skillwright.vsix
                           or, in VS Code, "Extensions: Install from VSIX…"
Install the command line:  npm install --global .`)
