import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { execFileSync } from 'node:child_process'

export interface BuiltRule {
  code: string
  severity: string
  summary: string
  page: string
}

/** The rules as the built program has them. */
export function builtRules(): BuiltRule[] {
  const output = execFileSync(process.execPath, ['dist/skillwright.js', 'explain', '--format', 'json'], {
    encoding: 'utf8',
  })
  return (JSON.parse(output) as { rules: BuiltRule[] }).rules
}

/** The pages that a diagnostic's code links to. */
export function writeRulePages(): void {
  for (const { code, page } of builtRules()) {
    const file = `dist/rules/${code}.md`
    mkdirSync(dirname(file), { recursive: true })
    writeFileSync(file, page)
  }
}

export function ruleReference(): string {
  const rules = builtRules()
  const rows = rules.map(
    ({ code, severity, summary }) => `| [${code}](#${code.replace('/', '')}) | ${severity} | ${summary} |`,
  )
  const head = [
    '# Rules',
    '',
    '<!-- Generated from the rules by `npm run docs`. -->',
    '',
    'Each fault that Skillwright reports has a rule, with a code such as `path/missing`. This page says why each matters, with a bad and a good example. In an example, the marks ⟨ and ⟩ enclose a description of text that is too long to print, or invisible. `skillwright explain CODE` prints the same for one rule. The [glossary](glossary.md#what-skillwright-tells-you) explains the severities, and your [settings](configuration.md) can change one or turn a rule off.',
    '',
    '| Code | Usual severity | Reported when |',
    '| --- | --- | --- |',
  ]
  return [...head, ...rows, '', ...rules.map(({ page }) => `#${page}`)].join('\n')
}
