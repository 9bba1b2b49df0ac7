import { Ajv } from 'ajv'
import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import schema from '../../schemas/connector.schema.json'
import { readConnector } from '../../server/src/connector/connector'
import { checkConnector } from '../../server/src/connector/load-connector'
import { findOwnSecrets } from '../../server/src/connector/own-secrets'
import { builtInsWith } from '../../server/src/core/built-ins'
import { EMPTY_CATALOG } from '../../server/src/core/package'
import { maskSpans } from '../../server/src/core/secrets'
import { applyEdits } from '../../server/src/core/source-text'
import { MemoryFile } from '../../server/src/files/tree-file'
import { check, checkBox, fixed } from '../support/check'
import { FAKE_TOKEN } from '../support/samples'
import { sandbox } from '../support/sandbox'
import { ISSUER, SECRET, local, remote } from './samples'

const judge = (text) =>
  checkConnector(readConnector('/t.json', new MemoryFile(text)), {
    targets: [],
    builtIns: builtInsWith(),
    catalog: EMPTY_CATALOG,
  })
const codes = (text) => judge(text).diagnostics.map(({ code }) => code)
const registered = { authorization_server_url: ISSUER, client_id: 'freezer' }
const JWT = ['eyJhbGciOiJub25lIn0', SECRET, 'c2ln'].join('.')

it('has a schema that a strict validator compiles', () => {
  expect(new Ajv().validate(schema, JSON.parse(local()))).toBe(true)
})

describe('recognising a template', () => {
  const filler = 'x'.repeat(600_000)
  it.each([
    ['UTF-16', { text: local(), encoding: 'utf16le' }],
    ['single quotes', local().replaceAll('"', "'")],
    ['a lost opening brace', local().slice(1)],
    ['a kind at the end of a large file', JSON.stringify({ filler, kind: 'open-science.connector', args: [] })],
  ])('takes %s, and refuses it', (_, content) => {
    expect(check({ 't.json': content }).installs).toEqual([null])
  })

  it.each([
    ['a nested kind', `{ "sample": ${local()} }`],
    ['a list of templates', `[${local()}]`],
    ['a quoted template', JSON.stringify({ text: local() })],
    ['a nested kind at the end of a large file', `{ "filler": "${filler}", "sample": ${local()} }`],
  ])('leaves %s alone', (_, content) => {
    expect(check({ 't.json': content })).toMatchObject({ packages: [], diagnostics: [] })
  })

  it('takes any file name that is given, but no program', () => {
    const box = sandbox({ 'freezer.txt': local(), 'make.js': `export default ${local()}` })
    expect(box.report('check', 'freezer.txt', 'make.js').packages).toMatchObject([{ installsAs: 'freezer' }])
  })
})

describe('credentials', () => {
  it.each([
    [['--API_KEY', SECRET]],
    [[`--db-password=${SECRET}`]],
    [[`-token:${SECRET}`]],
    [['--clientSecret', SECRET]],
    [['-U', `me:${SECRET}`]],
    [[`-ume:${SECRET}`]],
    [[`Bearer ${SECRET}`]],
    [['--session', JWT]],
    [['-H', `X-Api-Key: ${SECRET}`]],
    [[`--header=Cookie: a=${SECRET}`]],
    [[`--HEADER=Cookie: a=${SECRET}`]],
    [['--Header', 'X-Api-Key:', SECRET]],
    [['--header', 'Authorization:', 'Bearer', SECRET]],
    [[`--dsn=postgres://me:${SECRET}@db.example/x`]],
    [[`https://a.example/?page=1&Access-Token=${SECRET}`]],
  ])('refuses %j once, never repeats it, and can take it out', (args) => {
    const text = local({ args: ['serve', ...args] })
    expect(codes(text)).toEqual(['connector/embedded-credential'])
    expect(JSON.stringify(judge(text))).not.toContain(SECRET)
    const box = fixed({ 't.json': text }, { unsafe: true })
    expect(checkBox(box).faults).toEqual([])
    expect(box.text('t.json')).not.toContain(SECRET)
  })

  it.each([
    [['--tokenizer', 'bpe', '--path', 'x', '--username', 'me', '--compat', '--db__user']],
    [['-u', 'main.py', '-u', 'https://a.example:8443/']],
    [['-H', 'Accept: text/plain', 'Authorization:']],
    [['-e', 'API_KEY', '-e', 'MAX_TOKENS=100']],
  ])('takes %j', (args) => expect(codes(local({ args }))).toEqual([]))

  it.each(['-u=me', '-uhttps://a.example'])(
    'refuses %s, since the app spares only a value that stands apart',
    (arg) => {
      expect(codes(local({ args: [arg] }))).toEqual(['connector/embedded-credential'])
    },
  )

  it('says that a harmless flag goes by its name, and does not drop it unasked', () => {
    expect(judge(local({ args: ['--max-tokens', '100'] })).diagnostics).toMatchObject([
      {
        message: expect.stringContaining('It looks only at the name, and not at the value.'),
        fixes: [{ safety: 'manual' }],
      },
    ])
  })

  it.each([{ args: [FAKE_TOKEN] }, { description: `Use ${FAKE_TOKEN}` }])(
    'warns of a token that imports: %#',
    (changes) => {
      expect(judge(local(changes))).toMatchObject({
        packages: [{ installsAs: 'freezer' }],
        diagnostics: [{ code: 'connector/exposed-secret' }],
      })
    },
  )
})

describe('masking', () => {
  const mask = (text) => maskSpans(text, findOwnSecrets(text))
  const layouts = [
    (text) => text,
    (text) => JSON.stringify(JSON.parse(text)),
    (text) => text.replaceAll('"', "'"),
    (text) => text.replaceAll(',', ''),
    (text) => text.replaceAll('/', '\\/'),
    (text) => text.slice(0, text.indexOf(SECRET) + SECRET.length + 1),
  ]
  it.each([
    { args: ['--api-key', SECRET] },
    { args: ['-e', `ANYTHING=${SECRET}`] },
    { args: `--token ${SECRET}` },
    { command: `server --password ${SECRET}` },
    { url: `https://me:${SECRET}@a.example` },
    { url: `https://a.example?key=${SECRET}` },
    { env: { A: 'x', B: SECRET } },
    { headers: { 'X-Lab': SECRET } },
    { oauth: { clientSecret: SECRET } },
    { required_secrets: { environment: [`lab=${SECRET}`] } },
    { required_secrets: { oauth_client_secret: SECRET } },
  ])('hides %j in any layout', (changes) => {
    for (const layout of layouts) expect(mask(layout(local(changes)))).not.toContain(SECRET)
  })

  it('leaves a clean template readable', () => {
    const text = remote({
      oauth: registered,
      required_secrets: { headers: ['Authorization', 'X-Api-Key'], oauth_client_secret: true },
    })
    expect(mask(text)).toBe(text)
  })
})

describe('fixes', () => {
  const needs = (list, ...names) => ({ required_secrets: { [list]: names } })
  it.each([
    ['an env block', local({ env: { A: SECRET } }), local(needs('environment', 'A'))],
    [
      'an env block beside a list',
      local({ env: { B: SECRET }, ...needs('environment', 'A') }),
      local(needs('environment', 'A', 'B')),
    ],
    ['a headers block', remote({ headers: { 'X-Key': SECRET } }), remote(needs('headers', 'X-Key'))],
    ['a name with its value', local(needs('environment', `A=${SECRET}`)), local(needs('environment', 'A'))],
    [
      'a placeholder',
      local({ args: ['--token', '${LAB}', '-v'] }),
      local({ args: ['-v'], ...needs('environment', 'LAB') }),
    ],
    [
      'a key in the URL',
      remote({ url: `https://a.example/?api_key=${SECRET}&v=a%20b` }),
      remote({ url: 'https://a.example/?v=a%20b', ...needs('headers', 'X-Api-Key') }),
    ],
    [
      'a client secret',
      remote({ oauth: { ...registered, client_secret: SECRET } }),
      remote({ oauth: registered, required_secrets: { oauth_client_secret: true } }),
    ],
    ["a client's type", remote({ transport: undefined, type: 'http' }), remote()],
    ['the wrong transport', remote({ transport: 'stdio' }), remote()],
    ['a misspelt command', local({ command: undefined, comand: 'freezer-server' }), local()],
    [
      'a command line',
      local({ command: 'npx -y "a b" .\\c', args: ['d'] }),
      local({ command: 'npx', args: ['-y', 'a b', '.\\c', 'd'] }),
    ],
    [
      'a command line with a key',
      local({ command: `uvx lab --api-key ${SECRET}` }),
      local({ command: 'uvx', args: ['lab'], ...needs('environment', 'API_KEY') }),
    ],
    [
      'localhost',
      remote({ oauth: { ...registered, redirect_uri: 'http://localhost:81/a' } }),
      remote({ oauth: { ...registered, redirect_uri: 'http://127.0.0.1:81/a' } }),
    ],
  ])('mends %s', (_, before, after) => {
    expect(JSON.parse(fixed({ 't.json': before }, { unsafe: true }).text('t.json'))).toEqual(JSON.parse(after))
  })

  it('does not take a path with spaces for a command line', () => {
    expect(codes(local({ command: 'C:\\Program Files\\Lab\\server.exe' }))).toEqual(['connector/local-path'])
  })
})

it.each([{ transport: 'stdio ' }, { kind: ' open-science.connector' }])('takes %j as it is written', (field) => {
  expect(judge(local(field))).toMatchObject({
    packages: [{ installsAs: null }],
    diagnostics: [{ code: 'json/invalid-value', fixes: [{ safety: 'safe' }] }],
  })
})

it('trims every other string but the arguments', () => {
  expect(judge(local({ name: ' freezer ', args: [' '] })).packages[0].installsAs).toBe('freezer')
  expect(codes(local({ display_name: ' ' }))).toEqual(['json/invalid-value'])
})

it('reports an error exactly when the verdict is a refusal', () => {
  const some = (fields) =>
    fc.record(
      Object.fromEntries(
        Object.entries(fields).map(([key, good]) => [
          key,
          fc.oneof({ arbitrary: good, weight: 12 }, fc.constantFrom(null, 1, '', [], {})),
        ]),
      ),
      { requiredKeys: [] },
    )
  const one = fc.constantFrom
  const changes = some({
    transport: one('stdio', 'sse'),
    command: one('x', undefined),
    url: one('https://a.example', 'ftp://a.example'),
    required_secrets: some({ environment: one(['A']), headers: one(['A']), oauth_client_secret: one(true) }),
    oauth: some({
      client_id: one('a'),
      authorization_server_url: one(ISSUER),
      client_metadata_url: one(ISSUER),
      redirect_uri: one('http://127.0.0.1'),
    }),
  })
  fc.assert(
    fc.property(one(local, remote), changes, (base, changed) => {
      const { packages, diagnostics } = judge(base(changed))
      expect(diagnostics.map(({ code }) => code)).not.toContain('check/failed')
      expect(diagnostics.some(({ severity }) => severity === 'error')).toBe(packages[0].installsAs === null)
    }),
    { numRuns: 1000 },
  )
})

it('names a local path without a secret that it holds', () => {
  const { diagnostics } = judge(local({ command: `/opt/lab --password ${SECRET}` }))
  expect(diagnostics.find(({ code }) => code === 'connector/local-path').message).toContain('"/opt/lab --password *')
  expect(diagnostics.map(({ message }) => message).join()).not.toContain(SECRET)
})

describe('a Windows path whose single backslashes are valid JSON', () => {
  it.each([
    [{ command: 'C:\tools\new\run.exe' }, { command: 'C:\\tools\\new\\run.exe' }],
    [{ args: ['.\bin\run.js'] }, { args: ['.\\bin\\run.js'] }],
    [{ args: ['--data=D:\\lab\tables'] }, { args: ['--data=D:\\lab\\tables'] }],
    [{ args: ['scripts\run.py'] }, { args: ['scripts\\run.py'] }],
  ])('is reported, and gets its backslashes back: %j', (written, meant) => {
    const text = local(written)
    const { diagnostics } = judge(text)
    expect(codes(text)).toEqual(['json/single-backslash'])
    expect(JSON.parse(applyEdits(text, diagnostics[0].fixes[0].edits))).toMatchObject(meant)
  })

  it.each(['import lab\r\nif lab:\n\tlab.run()', '\t', '.\\bin\\run.js'])('is not seen in %j', (argument) => {
    expect(codes(local({ args: [argument] }))).toEqual(argument.startsWith('.') ? ['connector/relative-path'] : [])
  })
})
