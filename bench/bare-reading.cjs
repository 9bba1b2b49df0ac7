// The least that a verdict on the Skills under this folder needs: the size of each file, and each block read by the app's parser.
const { readFileSync, readdirSync, statSync } = require('node:fs')
const { FAILSAFE_SCHEMA, load } = require('js-yaml')

function read(folder) {
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    const path = `${folder}/${entry.name}`
    if (entry.isDirectory()) read(path)
    else if (entry.name !== 'SKILL.md') statSync(path)
    else {
      try {
        load(readFileSync(path, 'utf8').split(/^---/m, 2)[1], { schema: FAILSAFE_SCHEMA })
      } catch {
        process.exitCode = 1
      }
    }
  }
}

read('.')
