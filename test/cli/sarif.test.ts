import { readFileSync } from 'node:fs'
import Ajv from 'ajv/dist/2020'
import addFormats from 'ajv-formats'
import { expect, it } from 'vitest'
import { frontmatter, skillText } from '../support/samples'
import { sandbox } from '../support/sandbox'

const SCHEMA = 'node_modules/@microsoft/sarif-multitool-ts/assets/sarif-2.1.0.schema.json'
const validate = addFormats(new Ajv({ strict: false, unicodeRegExp: false })).compile(
  JSON.parse(readFileSync(SCHEMA, 'utf8')),
)

function sarifOf(files) {
  const log = JSON.parse(sandbox(files).run('check', '--format', 'sarif').stdout)
  expect(validate(log), JSON.stringify(validate.errors)).toBe(true)
  return log
}

it('writes SARIF that its schema accepts, with a rule and a place for each result', () => {
  const log = sarifOf({
    'my é/count/SKILL.md': frontmatter('name: count\ndescription: Use when: given'),
    'plot/SKILL.md': skillText('plot'),
    'plot/references/unnamed.md': 'Units.',
  })
  const [{ results, tool }] = log.runs
  expect(results.map(({ level, locations }) => [level, locations[0].physicalLocation])).toEqual([
    [
      'error',
      {
        artifactLocation: { uri: 'my%20%C3%A9/count/SKILL.md' },
        region: { startLine: 3, startColumn: 22, endLine: 3, endColumn: 24 },
      },
    ],
    ['note', { artifactLocation: { uri: 'plot/references/unnamed.md' }, region: { startLine: 1 } }],
  ])
  expect(tool.driver.rules.map(({ id }) => id).sort()).toEqual(results.map(({ ruleId }) => ruleId).sort())
  results[0].level = 'fatal'
  expect(validate(log)).toBe(false)
})

it('writes a valid log for a clean folder', () => {
  expect(sarifOf({ 'plot/SKILL.md': skillText('plot') }).runs[0].results).toEqual([])
})
