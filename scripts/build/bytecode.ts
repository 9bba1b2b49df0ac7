import { type ChildProcessWithoutNullStreams, spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import Module from 'node:module'
import { tmpdir } from 'node:os'
import { dirname, join, resolve } from 'node:path'
import { pathToFileURL } from 'node:url'
import { createMessageConnection } from 'vscode-languageserver/node'

const FIELDS = 'description: >\n  Audits.\nlicense: \'MIT\'\nversion: "1"\ntags: [a]\nneeds:\n  - a\nmetadata:\n  a: b'
const BODY = `# Audit

See [this](references/a.md), [that](references/gone.md) and **scripts/gone.py** for $10.

1. Run \`scripts/gone.py\`, then:
   - read <b>\`references/lost.md\`</b>

> [Or](references/other.md) this.

\`\`\`sh
python scripts/gone.py
python scripts/a.py <table> --format png --outfile "a b"
\`\`\`

| Option | Use |
| --- | --- |
| \`--format\` | How |
| \`--gone\` | Why |

\`\`\`python
from scripts.a import gone
from scripts.gone import main
\`\`\`

${'A step.\n'.repeat(600)}`

const SCRIPT = `import argparse
a_name_that_is_long_enough = 1
def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--format", choices=["csv"], help="How")
    parser.add_argument("--output")
    parser.add_argument("--sizes", type=lambda text: [int(part) for part in text.split(",")], help=f"At most {2 ** 8}")
    args = parser.parse_args()
main()
`

const SAMPLES = {
  'a/SKILL.md': `---\nname: audit\n${FIELDS}\n---\n${BODY}`,
  'a/references/a.md': 'Units.',
  'a/references/unnamed.json': '{}',
  'a/scripts/a.py': SCRIPT,
  'a/requirements.txt': 'json\ncv2\n',
  'b/SKILL.md': '---\nname: b\ndescription: Use when: "new"\n---\nReport.\n',
}

/** Opens a Skill in the language server, and ends once every package is checked. */
async function openInEditor(server: ChildProcessWithoutNullStreams, folder: string): Promise<void> {
  const connection = createMessageConnection(server.stdout, server.stdin)
  connection.listen()
  const rootUri = pathToFileURL(folder).href
  await connection.sendRequest('initialize', { processId: null, rootUri, capabilities: {} })
  await connection.sendNotification('initialized', {})
  const textDocument = { uri: `${rootUri}/a/SKILL.md`, languageId: 'markdown', version: 1, text: SAMPLES['a/SKILL.md'] }
  await connection.sendNotification('textDocument/didOpen', { textDocument })
  await connection.sendRequest('skillwright/packages', null)
  await connection.sendNotification('exit')
  await once(server, 'close')
}

/** V8 saves only the functions that have run, so the program first does its main jobs on Skills with the usual faults. */
export async function saveBytecode(): Promise<void> {
  // The launcher then uses Node's own cache.
  if ('enableCompileCache' in Module) return
  const cwd = mkdtempSync(join(tmpdir(), 'skillwright-build-'))
  const [program, options] = [resolve('dist/skillwright.js'), { cwd, env: { SKILLWRIGHT_SAVE_BYTECODE: '1' } }]
  try {
    for (const [path, text] of Object.entries(SAMPLES)) {
      mkdirSync(dirname(join(cwd, path)), { recursive: true })
      writeFileSync(join(cwd, path), text)
    }
    for (const command of ['check', 'package a -o a.zip', 'preview a.zip'])
      spawnSync(process.execPath, [program, ...command.split(' ')], options)
    await openInEditor(spawn(process.execPath, [program, 'lsp', '--stdio'], options), cwd)
  } finally {
    rmSync(cwd, { recursive: true })
  }
}
