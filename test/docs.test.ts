import { cpSync, existsSync, readFileSync, readdirSync } from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import MarkdownIt from 'markdown-it'
import { parse } from 'shell-quote'
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest'
import { ruleReference } from '../scripts/build/rule-pages'
import { ALL_RULES } from '../server/src/workspace/all-rules'
import { check } from './support/check'
import { type Files, type Sandbox, sandbox } from './support/sandbox'

const DOCS = readdirSync('docs').flatMap((name) => (name.endsWith('.md') ? `docs/${name}` : []))

const read = (file: string) => readFileSync(file, 'utf8')
const tokensOf = (page: string) => new MarkdownIt().parse(read(page), {})

/** Each fenced block, with the paragraph just above it. */
const fencesOf = (page: string) =>
  tokensOf(page).flatMap(({ type, info, content }, index, tokens) =>
    type === 'fence' ? { language: info, content, lead: tokens[index - 2].content } : [],
  )

const blocksOf = (page: string, language: string) =>
  fencesOf(page).flatMap((fence) => (fence.language === language ? fence.content : []))

/** The names that GitHub and VS Code give to a page's headings. */
const anchorsOf = (page: string) =>
  tokensOf(page).flatMap(({ type }, index, tokens) =>
    type === 'heading_open'
      ? tokens[index + 1].content
          .toLowerCase()
          .replace(/[^\w -]/g, '')
          .replaceAll(' ', '-')
      : [],
  )

function examples() {
  const box = sandbox()
  cpSync('examples', box.root, { recursive: true })
  return box
}

/** Runs a line of the manual, which must succeed, and gives what it printed. */
function follow(box: Sandbox, command: string) {
  const [program, ...words] = parse(command).filter((word) => typeof word === 'string')
  expect(program).toBe('skillwright')
  const { status, stdout, stderr } = box.run(...words)
  expect(status, `${command}\n${stdout}${stderr}`).toBe(0)
  return stdout
}

let home: Sandbox

beforeEach(() => {
  home = sandbox()
  for (const name of ['HOME', 'USERPROFILE']) vi.stubEnv(name, home.root)
  vi.stubEnv('CLAUDE_CONFIG_DIR', undefined)
  vi.stubEnv('LAB_NOTES_KEY', 'made-up-for-the-manual')
})

afterEach(() => vi.unstubAllEnvs())

it('keeps the rule reference current (npm run docs)', () => {
  expect(read('docs/rules.md')).toBe(ruleReference())
  expect(ruleReference()).not.toContain('\r')
})

it('has examples with no fault', () => {
  expect(examples().report('check')).toMatchObject({ diagnostics: [], packages: { length: 4 } })
})

it('shows in the README what the command line prints', () => {
  const box = sandbox({ 'audit/SKILL.md': blocksOf('README.md', 'markdown')[0] })
  expect(blocksOf('README.md', 'text')).toContain(box.run('check').stdout)
})

it('lists every page in the README', () => {
  expect(DOCS.filter((page) => !read('README.md').includes(`](${page}) |`))).toEqual([])
})

it('lists every command in docs/command-line.md', () => {
  const commands = [
    ...sandbox()
      .run('--help')
      .stdout.matchAll(/^ {2}(\w+) \[options\]/gm),
  ].map(([, name]) => name)
  const listed = [...read('docs/command-line.md').matchAll(/^\| `(\w+)/gm)].map(([, name]) => name)
  expect(commands).toContain('check')
  expect(listed).toEqual(expect.arrayContaining(commands))
})

it('shows in docs/command-line.md the JSON that it prints', () => {
  const box = sandbox({ 'audit/SKILL.md': blocksOf('README.md', 'markdown')[0] })
  const [shown] = blocksOf('docs/command-line.md', 'json')
  expect({ ...JSON.parse(shown), status: 1 }).toEqual(box.report('check'))
})

it('shows valid settings in docs/configuration.md', () => {
  const shown = blocksOf('docs/configuration.md', 'json')
  expect(shown.map((text) => check({ 'skillwright.json': text }).faults)).toEqual([[]])
})

// `sh` is a command, `text` is part of what it prints, and any other block is the file that its paragraph ends with.
it('has a tutorial that leads from an empty folder to a Specialist that imports', () => {
  const box = sandbox()
  const installed = new Set()
  let printed = ''
  for (const { language, content, lead } of fencesOf('docs/tutorial.md')) {
    if (language === 'sh') printed = follow(box, content.trim())
    else if (language === 'text') expect(printed).toContain(content.trimEnd())
    else box.write({ [/`([^`]+)`:$/.exec(lead)[1]]: content })
    installed.add(home.exists('.claude/skills/growth-rate/SKILL.md'))
  }
  expect(installed).toContain(true)
  expect(home.exists('.claude/skills/growth-rate')).toBe(false)
  expect(box.report('preview', 'open-science-specialist-culture-analyst-v1.0.0.zip')).toMatchObject({
    verdict: 'imports',
    packages: [{ installsAs: 'culture-analyst' }, { installsAs: 'growth-rate' }],
    diagnostics: [{ code: 'specialist/bundles-scripts' }],
  })
})

/** What a page takes for granted, besides the examples. */
const READERS_FILES: Record<string, Files> = {
  'docs/connectors.md': {
    '.mcp.json': JSON.stringify({ mcpServers: { freezer: { command: 'freezer-server' } } }),
    'connectors/lab-notes.json': JSON.stringify({
      ...JSON.parse(read('examples/connectors/lab-notes.json')),
      command: process.execPath,
      args: [resolve('test/connector/servers/stdio.mjs'), 'paged'],
    }),
  },
}

describe.each(['README.md', ...DOCS])('%s', (page) => {
  const prose = read(page).replace(/^(`{3,}).*\n[^]*?^\1$/gm, '')
  const commands = blocksOf(page, 'sh').flatMap((block) =>
    block.split('\n').filter((line) => line.startsWith('skillwright ')),
  )

  it.runIf(commands.length > 0 && page !== 'docs/tutorial.md')('has commands that succeed', () => {
    const box = examples().write(READERS_FILES[page] ?? {})
    for (const command of commands) follow(box, command)
  })

  it('links to files and headings that exist, and names rules that exist', () => {
    const links = [...prose.replace(/`[^`\n]*`/g, '').matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)]
    const anchors = new Map()
    const broken = links.filter(([, path, anchor]) => {
      const file = path ? join(dirname(page), path) : page
      if (!existsSync(file)) return true
      if (anchor && !anchors.has(file)) anchors.set(file, anchorsOf(file))
      return anchor && !anchors.get(file).includes(anchor)
    })
    expect(broken.map(([link]) => link)).toEqual([])
    const codes = ALL_RULES.map(({ code }) => code)
    const areas = new Set(codes.map((code) => code.split('/')[0]))
    const named = [...prose.matchAll(/`([a-z]+)\/[a-z0-9-]+`/g)].flatMap(([whole, area]) =>
      areas.has(area) ? whole.slice(1, -1) : [],
    )
    expect(named.filter((code) => !codes.includes(code))).toEqual([])
  })
})
