import type { RulePage } from '../core/rule'
import { ALL_RULES } from '../workspace/all-rules'
import { rulePage, ruleWithCode } from '../workspace/rule-page'
import { JSON_VERSION, colors, print, printJson } from './output'

export function runExplain(code: string | undefined, format: string): void {
  const rules = code === undefined ? ALL_RULES : [ruleWithCode(code)]
  if (format === 'json') printJson({ version: JSON_VERSION, rules: rules.map(ruleJson) })
  else if (code === undefined)
    print(...rules.map((rule) => `${rule.code.padEnd(36)} ${colors.dim(rule.severity.padEnd(8))} ${rule.summary}`))
  else print(...rules.map((rule) => rulePage(rule).trimEnd()))
}

function ruleJson(rule: RulePage): object {
  const { code, severity, summary, why } = rule
  return { code, severity, summary, why, page: rulePage(rule) }
}
