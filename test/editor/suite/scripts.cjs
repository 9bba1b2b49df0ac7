const assert = require('node:assert/strict')
const vscode = require('vscode')
const { applyFix, fault, noFaults, open, replace, run, until, untilEqual, write } = require('../helpers.cjs')
const { page, putCursor, screenshot } = require('../window.cjs')

const [SKILL, SCRIPT] = ['colony-count/SKILL.md', 'colony-count/scripts/count.py']
const FILES = {
  [SKILL]: `---
name: colony-count
description: Counts colonies in a photo of an agar plate.
---

# Count colonies

Use \`scripts/count.py\` on each photo.
It finds the dish, and leaves out specks.

Report the total for each plate, and say
which plates were too crowded to count.

\`\`\`bash
python scripts/count.py plate.jpg --outfile counts.csv
\`\`\`
`,
  [SCRIPT]: `import argparse

parser = argparse.ArgumentParser(description="Counts the colonies on a plate.")
parser.add_argument("photo", help="A photo of the dish")
parser.add_argument("--output", required=True, help="Where to write the counts")
parser.add_argument("--format", choices=["csv", "json"], default="csv", help="How to write them")
parser.add_argument("--min-size", type=int, default=12, help="Smaller spots are left out")
args = parser.parse_args()
`,
}

const hoverWith = (text) => page().locator('.monaco-hover:visible', { hasText: text }).first().waitFor()

describe("A Skill's commands and its script", () => {
  beforeEach(() => write(FILES))

  it('marks a wrong flag, shows the right one, and changes to it', async () => {
    await open(SCRIPT)
    await run('workbench.action.newGroupAbove')
    await run('workbench.action.closeSidebar')
    const editor = await open(SKILL)
    const { range, relatedInformation } = await fault(SKILL, 'script/unknown-flag')
    assert.equal(editor.document.getText(range), '--outfile')
    assert.equal(relatedInformation[0].location.range.start.line, 4)
    await run('workbench.action.increaseViewHeight')
    await putCursor(editor, 'outfile')
    await run('editor.action.showHover')
    await hoverWith('Did you mean --output?')
    await hoverWith(/Quick Fix/)
    await screenshot('wrong-flag', { clip: { x: 48, y: 35, width: 1270, height: 720 } })
    await applyFix(SKILL, range, 'Change to --output')
    await noFaults(SKILL)
  })

  it('follows unsaved typing in the script, and its undo', async () => {
    await open(SKILL)
    await fault(SKILL, 'script/unknown-flag')
    await open(SCRIPT)
    await replace(SCRIPT, '--output', '--outfile')
    await noFaults(SKILL)
    await run('undo')
    await fault(SKILL, 'script/unknown-flag')
  })

  it('offers flags as a hyphen is typed, and then the choices', async () => {
    const editor = await open(SKILL)
    await fault(SKILL, 'script/unknown-flag')
    await putCursor(editor, 'counts.csv', 'end')
    const focused = (label) => page().locator('.suggest-widget .monaco-list-row.focused', { hasText: label }).waitFor()
    await page().keyboard.type(' ')
    await until(() => editor.document.getText().includes('counts.csv \n'))
    await page().keyboard.type('-')
    await focused('--output')
    await screenshot('script-flags')
    await page().keyboard.type('fo', { delay: 100 })
    for (const label of ['--format', 'csv']) {
      await focused(label)
      await page().keyboard.press('Tab')
    }
    await until(() => editor.document.getText().includes('counts.csv --format csv\n'))
  })

  it('shows the usage, writes a command, and goes to a declaration', async () => {
    const editor = await open(SKILL)
    await fault(SKILL, 'script/unknown-flag')
    await putCursor(editor, 'count.py')
    await run('editor.action.showHover')
    await hoverWith('Counts the colonies on a plate.')
    await screenshot('script-usage')
    await applyFix(SKILL, editor.selection, 'Write a command for scripts/count.py')
    assert.match(
      editor.document.getText(),
      /specks\.\n\n```bash\npython scripts\/count.py <photo> --output <output>\n```\n/,
    )
    await putCursor(editor, 'output <')
    await run('editor.action.revealDefinition')
    const place = ({ document, selection }) => [document.fileName.endsWith('count.py'), selection.start.line]
    await untilEqual(() => place(vscode.window.activeTextEditor), [true, 4])
  })
})
