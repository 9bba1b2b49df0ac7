import { spawnSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import Module from 'node:module'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'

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

/** V8 saves only the functions that have run, so the program first checks Skills with the usual syntax and faults. */
export function saveBytecode(): void {
  // The launcher then uses Node's own cache.
  if ('enableCompileCache' in Module) return
  const folder = mkdtempSync(join(tmpdir(), 'skillwright-build-'))
  try {
    for (const [path, text] of Object.entries(SAMPLES)) {
      mkdirSync(dirname(join(folder, path)), { recursive: true })
      writeFileSync(join(folder, path), text)
    }
    spawnSync(process.execPath, ['dist/skillwright.js', 'check', folder], { env: { SKILLWRIGHT_SAVE_BYTECODE: '1' } })
  } finally {
    rmSync(folder, { recursive: true })
  }
}
