// npm runs this after an install from a checkout or from Git. It is JavaScript, as the tools may not be there yet.
import { execSync } from 'node:child_process'
import { existsSync } from 'node:fs'

// A global install from Git, which is what pre-commit does, leaves out the tools that the build needs.
if (!existsSync('node_modules/tsx'))
  execSync('npm ci --global=false --include=dev --ignore-scripts --no-audit --no-fund', { stdio: 'inherit' })
execSync('npm run --silent build', { stdio: 'inherit' })
