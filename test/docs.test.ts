import { cpSync, existsSync, readFileSync, readdirSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { parse } from 'shell-quote'
import { describe, expect, it } from 'vitest'
import { ruleReference } from '../scripts/build/rule-pages'
import { ALL_RULES } from '../server/src/workspace/all-rules'
import { check } from './support/check'
import { sandbox } from './support/sandbox'

const PAGES = ['README.md', ...readdirSync('docs').flatMap((name) => (name.endsWith('.md') ? `docs/${name}` : []))]

const blocksOf = (text: string, language: string) =>
  [...text.matchAll(new RegExp(`^\`\`\`${language}\\n([^]*?)^\`\`\`$`, 'gm'))].map(([, body]) => body)

function examples() {
  const box = sandbox()
  cpSync('examples', box.root, { recursive: true })
  return box
}

it('keeps the rule reference current (npm run docs)', () => {
  expect(readFileSync('docs/rules.md', 'utf8')).toBe(ruleReference())
})

it('has examples with no fault', () => {
  expect(examples().report('check')).toMatchObject({ diagnostics: [], packages: { length: 4 } })
})

it('shows in the README what the command line prints', () => {
  const readme = readFileSync('README.md', 'utf8')
  const box = sandbox({ 'audit/SKILL.md': blocksOf(readme, 'markdown')[0] })
  expect(blocksOf(readme, 'text')).toContain(box.run('check').stdout)
})

it('shows in docs/command-line.md the JSON that it prints', () => {
  const box = sandbox({ 'audit/SKILL.md': blocksOf(readFileSync('README.md', 'utf8'), 'markdown')[0] })
  const [shown] = blocksOf(readFileSync('docs/command-line.md', 'utf8'), 'json')
  expect({ ...JSON.parse(shown), status: 1 }).toEqual(box.report('check'))
})

it('shows valid settings in docs/configuration.md', () => {
  const shown = blocksOf(readFileSync('docs/configuration.md', 'utf8'), 'json')
  expect(shown.map((text) => check({ 'skillwright.json': text }).faults)).toEqual([[]])
})

describe.each(PAGES)('%s', (page) => {
  const text = readFileSync(page, 'utf8')
  const prose = text.replace(/^(`{3,}).*\n[^]*?^\1$/gm, '')
  const commands = blocksOf(text, 'sh').flatMap((block) =>
    block.split('\n').filter((line) => line.startsWith('skillwright ')),
  )

  it.runIf(commands.length > 0)('has commands that succeed', () => {
    const box = examples()
    for (const command of commands) {
      const { status, stdout, stderr } = box.run(
        ...parse(command)
          .slice(1)
          .filter((word) => typeof word === 'string'),
      )
      expect(status, `${command}\n${stdout}${stderr}`).toBe(0)
    }
  })

  it('links to files that exist, and names rules that exist', () => {
    const links = [...prose.replace(/`[^`\n]*`/g, '').matchAll(/\]\((?!https?:)([^)#]+)/g)].map(([, path]) => path)
    expect(links.filter((path) => !existsSync(join(dirname(page), path)))).toEqual([])
    const codes = ALL_RULES.map(({ code }) => code)
    const areas = new Set(codes.map((code) => code.split('/')[0]))
    const named = [...prose.matchAll(/`([a-z]+)\/[a-z0-9-]+`/g)].flatMap(([whole, area]) =>
      areas.has(area) ? whole.slice(1, -1) : [],
    )
    expect(named.filter((code) => !codes.includes(code))).toEqual([])
  })
})
