import { writeFileSync } from 'node:fs'
import { ruleReference } from './build/rule-pages'

writeFileSync('docs/rules.md', ruleReference())
